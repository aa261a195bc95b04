package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds tasks until their platform has room, and takes back those whose lease has lapsed. */
final class TaskQueue {
  private static final int MAX_FAILURES = 5;

  private static final String RELEASABLE =
      """
      select t.id from coordinator.platforms p, lateral (
        select id from coordinator.tasks
        where platform = p.id and lease_until is null and not_before <= ?1
        order by priority desc, position
        limit greatest(0, p.concurrency - (
          select count(*) from coordinator.tasks where platform = p.id and lease_until is not null))) t\
      """;

  private final Tx tx;
  private final Rows<TaskRow> tasks;

  TaskQueue(Tx tx) {
    this.tx = tx;
    tasks = tx.rows(TaskRow.class);
  }

  void preload(List<String> ids) {
    tasks.preload(ids);
  }

  Optional<TaskRow> find(String id) {
    return tasks.find(id);
  }

  /** The id must be new, or have been looked for. */
  void add(String id, Check check, Task.Work work) {
    tasks.put(new TaskRow(id, check, work, tx.now()));
  }

  void remove(TaskRow task) {
    tasks.remove(task);
  }

  void setBudget(String platform, int concurrency) {
    tx.execute(
        "insert into coordinator.platforms values (?1, ?2) on conflict (id) do update set"
            + " concurrency = excluded.concurrency",
        platform,
        concurrency);
  }

  void renew(TaskRow task) {
    task.leaseUntil = tx.now().plus(Task.LEASE);
    tasks.put(task);
  }

  /** Queues a task again after 1, 2, 4 and 8 seconds; then returns false. */
  boolean retry(TaskRow task) {
    task.leaseUntil = null;
    task.notBefore = tx.now().plusSeconds(1L << task.failures++);
    tasks.put(task);
    return task.failures < MAX_FAILURES;
  }

  void reclaim() {
    for (TaskRow task : tasks.select("from CoordinatorTask where leaseUntil < ?1", tx.now())) {
      task.leaseUntil = null;
      tasks.put(task);
    }
  }

  /** Sends out what the budgets allow, and drops tasks that a later batch has made pointless. */
  void release(Followup followup) {
    for (boolean dropped = true; dropped; ) {
      dropped = false;
      Map<TaskRow, Task.Work> releasable = new LinkedHashMap<>();
      tasks.selectByIds(RELEASABLE, tx.now()).forEach(task -> releasable.put(task, task.work()));
      followup.preload(releasable);
      for (var entry : releasable.entrySet()) {
        TaskRow task = entry.getKey();
        Optional<Task.Work> needed = followup.stillNeeded(task, entry.getValue());
        if (needed.isPresent()) {
          renew(task);
          tx.send(
              Topics.tasks(task.platform),
              task.id,
              task.id + "-" + ++task.attempts,
              new Task(task.id, task.check, tx.now(), needed.get()));
        } else {
          remove(task);
          dropped = true;
        }
      }
    }
  }
}
