package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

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

  CostRow(String id, String platform) {
    this.id = id;
    this.platform = platform;
  }

  @Override
  public String id() {
    return id;
  }
}
