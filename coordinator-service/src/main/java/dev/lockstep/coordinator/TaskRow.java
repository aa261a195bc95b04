package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import dev.lockstep.model.config.Check;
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

  @Column(updatable = false)
  String work;

  TaskRow() {}

  TaskRow(String id, Check check, Task.Work work, Instant now) {
    this.id = id;
    platform = check.tables().get(work.side()).platform();
    this.check = check.name();
    // Within a check's priority, a description holds up two sides, and a closer look a known
    // difference.
    priority =
        3 * check.terms().priority()
            + (work instanceof Task.Describe ? 2 : work instanceof Task.Examine ? 1 : 0);
    notBefore = work instanceof Task.Examine examine ? now.plus(examine.look().delay()) : now;
    this.work = Json.write(work);
  }

  @Override
  public String id() {
    return id;
  }

  Task.Work work() {
    return Json.read(work, Task.Work.class);
  }
}
