package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "CoordinatorPlatform")
@Table(schema = Coordinator.NAME, name = "platforms")
class PlatformRow implements Stored {
  @Id String id;

  /** 0 while it is paused. */
  int concurrency;

  String document;

  PlatformRow() {}

  PlatformRow(String id, PlatformState state) {
    this.id = id;
    concurrency = state.paused ? 0 : state.limits.concurrency();
    document = Json.write(state);
  }

  @Override
  public String id() {
    return id;
  }
}
