package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity(name = "CoordinatorLane")
@Table(schema = Coordinator.NAME, name = "lanes")
class LaneRow implements Stored {
  @Id String id;

  @Column(name = "check_name")
  String check;

  boolean waiting;

  @Column(name = "due_at")
  @Nullable Instant dueAt;

  String document;

  LaneRow() {}

  LaneRow(LaneState state) {
    id = state.lane.id();
    check = state.lane.check();
    waiting = state.waiting;
    dueAt = state.dueAt;
    document = Json.write(state);
  }

  @Override
  public String id() {
    return id;
  }
}
