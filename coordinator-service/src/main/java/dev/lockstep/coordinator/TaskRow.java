package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import dev.lockstep.model.config.Terms;
import dev.lockstep.model.message.Task;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity(name = "CoordinatorTask")
@Table(schema = Coordinator.NAME, name = "tasks")
class TaskRow implements Stored {
  @Id String id;

  String platform;

  @Column(name = "check_name")
  String check;

  int priority;
  int attempts;
  int failures;

  @Column(name = "not_before")
  Instant notBefore;

  /** Null while the task is queued. */
  @Column(name = "lease_until")
  @Nullable Instant leaseUntil;

  /** The slot that it shares with the tasks that went out with it. */
  @Nullable String slot;

  @Column(name = "queued_at")
  Instant queuedAt;

  /** Whether it keeps to its platform's hours. */
  boolean heavy;

  /** Why it has been put off. */
  @Nullable String deferred;

  /** The milliseconds that its platform's budget holds for it. */
  long charged;

  /** The places that it has beside its slot. */
  int spare;

  @Column(name = "rows_read")
  long rowsRead;

  @Column(updatable = false)
  String work;

  TaskRow() {}

  /**
   * @param check the name of the check or profile
   */
  TaskRow(String id, String platform, String check, Terms terms, Task.Work work, Instant now) {
    this.id = id;
    this.platform = platform;
    this.check = check;
    queuedAt = now;
    heavy = terms.heavy() || Budgets.isFull(work);

    // Within a check's priority, a description holds up two sides, and a closer look a known
    // difference.
    priority =
        3 * terms.priority()
            + (work instanceof Task.Describe ? 2 : work instanceof Task.Examine ? 1 : 0);
    notBefore = work instanceof Task.Examine examine ? now.plus(examine.look().delay()) : now;
    this.work = Json.write(work);
  }

  @Override
  public String id() {
    return id;
  }

  /** Its check's priority. */
  int rank() {
    return Math.floorDiv(priority, 3);
  }

  Task.Work work() {
    return Json.read(work, Task.Work.class);
  }
}
