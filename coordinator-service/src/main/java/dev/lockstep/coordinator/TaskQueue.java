package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Ids;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Order;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Holds tasks until their platform has a free slot, and takes back those whose lease has lapsed.
 */
final class TaskQueue {
  private static final int MAX_FAILURES = 5;
  private static final int TASKS_A_SLOT = 32;
  private static final int CHARACTERS_A_SLOT = 256 << 10;
  private static final String RELEASABLE =
      """
      select t.id, p.free from (
        select id, concurrency - (
          select count(distinct slot) from coordinator.tasks
          where platform = platforms.id and lease_until is not null) as free
        from coordinator.platforms) p, lateral (
        select id, priority, position from coordinator.tasks
        where platform = p.id and lease_until is null and not_before <= ?1
        order by priority desc, position limit greatest(0, p.free) * ?2) t
      order by t.priority desc, t.position\
      """;

  private record Ready(TaskRow row, Task.Work work) {}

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

  /** The platforms for which a collector has ever reported. */
  Set<String> served() {
    return Set.copyOf(tx.selectTexts("select id from coordinator.platforms"));
  }

  void lease(TaskRow task, String slot) {
    task.slot = slot;
    task.leaseUntil = tx.now().plus(Task.LEASE);
    tasks.put(task);
  }

  /** Queues a task again, in its old place. */
  void takeBack(TaskRow task) {
    task.slot = null;
    task.leaseUntil = null;
    tasks.put(task);
  }

  /** Queues a task again after 1, 2, 4 and 8 seconds; then returns false. */
  boolean retry(TaskRow task) {
    takeBack(task);
    task.notBefore = tx.now().plusSeconds(1L << task.failures++);
    return task.failures < MAX_FAILURES;
  }

  void stop(Answer.Working task) {
    tx.send(
        Topics.tasks(task.platform()),
        task.slot(),
        Ids.of(task.taskId(), task.slot()),
        new Order.Stop(task.taskId()));
  }

  void reclaim() {
    tasks.select("from CoordinatorTask where leaseUntil < ?1", tx.now()).forEach(this::takeBack);
  }

  /** Sends out what the budgets allow, and drops tasks that a later batch has made pointless. */
  void release(Followup followup) {
    for (boolean dropped = true; dropped; ) {
      dropped = false;
      Map<String, Long> freeByTask = tasks.selectNumbers(RELEASABLE, tx.now(), TASKS_A_SLOT);
      Map<TaskRow, Task.Work> works = new LinkedHashMap<>();
      freeByTask.keySet().forEach(id -> find(id).ifPresent(task -> works.put(task, task.work())));
      followup.preload(works);
      Map<String, List<Ready>> byPlatform = new HashMap<>();
      for (var entry : works.entrySet()) {
        TaskRow task = entry.getKey();
        followup.failOvertaken(task, entry.getValue());
        Optional<Task.Work> needed = followup.stillNeeded(task, entry.getValue());
        if (needed.isPresent()) {
          byPlatform
              .computeIfAbsent(task.platform, _ -> new ArrayList<>())
              .add(new Ready(task, needed.get()));
        } else {
          remove(task);
          dropped = true;
        }
      }
      byPlatform
          .values()
          .forEach(ready ->
              deal(ready, requireNonNull(freeByTask.get(ready.get(0).row().id)).intValue()));
    }
  }

  /** Deals one platform's tasks round its free slots, so that the most urgent all start at once. */
  private void deal(List<Ready> ready, int free) {
    for (int first = 0; first < Math.min(free, ready.size()); first++) {
      TaskRow head = ready.get(first).row();
      String slot = head.id + "-" + (head.attempts + 1);
      List<Task> dealt = new ArrayList<>();
      for (int i = first, characters = 0;
          i < ready.size() && characters < CHARACTERS_A_SLOT;
          i += free) {
        TaskRow task = ready.get(i).row();
        task.attempts++;
        lease(task, slot);
        characters += task.work.length();
        dealt.add(new Task(task.id, task.check, ready.get(i).work()));
      }
      tx.send(Topics.tasks(head.platform), slot, slot, new Order.Start(slot, tx.now(), dealt));
    }
  }
}
