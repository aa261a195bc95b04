package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity(name = "CoordinatorCheck")
@Table(schema = Coordinator.NAME, name = "checks")
class CheckRow implements Stored {
  @Id String id;

  @Column(name = "wake_at")
  @Nullable Instant wakeAt;

  String document;

  CheckRow() {}

  CheckRow(String name, CheckState state) {
    id = name;
    wakeAt = state.wakeAt;
    document = Json.write(state);
  }

  @Override
  public String id() {
    return id;
  }
}
