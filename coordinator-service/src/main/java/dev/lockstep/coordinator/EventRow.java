package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity(name = "CoordinatorEvent")
@Table(schema = Coordinator.NAME, name = "events")
class EventRow implements Stored {
  @Id String id;

  long generation;

  @Column(name = "accepted_at")
  Instant acceptedAt;

  EventRow() {}

  EventRow(String id, long generation, Instant acceptedAt) {
    this.id = id;
    this.generation = generation;
    this.acceptedAt = acceptedAt;
  }

  @Override
  public String id() {
    return id;
  }
}
