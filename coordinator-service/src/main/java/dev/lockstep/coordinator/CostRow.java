package dev.lockstep.coordinator;
import org.jspecify.annotations.Nullable;
import dev.lockstep.messaging.store.Stored;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.LocalDate;

import jakarta.persistence.Table;

@Entity(name = "CoordinatorCost")
@Table(schema = Coordinator.NAME, name = "costs")
class CostRow implements Stored {
  @Id String id;
  String platform;
  int priority;
  long millis;

  /** When it last ran; null for what is not expected again the next day. */
  @Nullable LocalDate day;

  CostRow() {}

  CostRow(String id, String platform) { this.id = id; this.platform = platform; }

  @Override public String id() { return id; }
}
