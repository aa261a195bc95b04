package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Ids;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Limits;
import dev.lockstep.model.config.Terms;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.message.Order;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        select id, concurrency - (select count(distinct slot) + coalesce(sum(spare), 0) from coordinator.tasks
          where platform = platforms.id and lease_until is not null) as free
        from coordinator.platforms) p, lateral (
        select id, priority, position from coordinator.tasks
        where platform = p.id and lease_until is null and not_before <= ?1
        order by priority desc, position limit greatest(0, p.free) * ?2) t
      order by t.priority desc, t.position\
      """;

  private record Ready(TaskRow row, Task.Work work) {}

  private final Turn turn;
  private final Tx tx;
  private final Rows<TaskRow> tasks;

  TaskQueue(Turn turn) {
    this.turn = turn;
    tx = turn.tx;
    tasks = tx.rows(TaskRow.class);
  }

  void preload(List<String> ids) {
    tasks.preload(ids);
  }

  Optional<TaskRow> find(String id) {
    return tasks.find(id);
  }

  /** The id must be new, or have been looked for. */
  void add(String id, Check check, Task.OfSide work) {
    tasks.put(
        new TaskRow(
            id,
            check.tables().get(work.side()).platform(),
            check.name(),
            check.terms(),
            work,
            tx.now()));
  }

  void add(String id, String platform, String name, Task.Work work) {
    tasks.put(new TaskRow(id, platform, name, Terms.USUAL, work, tx.now()));
  }

  List<TaskRow> select(String condition, Object... parameters) {
    return tasks.select("from CoordinatorTask t where " + condition, parameters);
  }

  void remove(TaskRow task) {
    tasks.remove(task);
  }

  /** Under new limits, what was deferred has another chance. */
  void setLimits(String platform, Limits limits) {
    if (turn.platforms.setLimits(platform, limits)) {
      for (TaskRow task : select("t.platform = ?1 and t.deferred is not null", platform)) {
        task.notBefore = tx.now();
        tasks.put(task);
      }
    }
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
    task.spare = 0;
    task.rowsRead = 0;
    tasks.put(task);
  }

  /** Queues a task again after 1, 2, 4 and 8 seconds; then returns false. */
  boolean retry(TaskRow task) {
    takeBack(task);
    task.notBefore = tx.now().plusSeconds(1L << task.failures++);
    return task.failures < MAX_FAILURES;
  }

  void stop(String platform, String slot, String taskId) {
    tx.send(Topics.tasks(platform), slot, Ids.of(taskId, slot), new Order.Stop(taskId));
  }

  void reclaim() {
    tasks.select("from CoordinatorTask where leaseUntil < ?1", tx.now()).forEach(this::takeBack);
  }

  /** Sends out what the budgets allow, and drops tasks that a later batch has made pointless. */
  void release(Followup followup) {
    turn.platforms.save();
    for (boolean dropped = true; dropped; ) {
      dropped = false;
      Map<String, Long> freeByTask = tasks.selectNumbers(RELEASABLE, tx.now(), TASKS_A_SLOT);
      Map<TaskRow, Task.Work> works = new LinkedHashMap<>();
      freeByTask.keySet().forEach(id -> find(id).ifPresent(task -> works.put(task, task.work())));
      followup.preload(works);
      turn.budgets.preload(works);
      Map<String, List<Ready>> byPlatform = new HashMap<>();
      for (var entry : works.entrySet()) {
        TaskRow task = entry.getKey();
        followup.failOvertaken(task, entry.getValue());
        Optional<Task.Work> needed = followup.stillNeeded(task, entry.getValue());
        if (needed.isPresent() && !turn.budgets.admits(task, needed.get())) {
          tasks.put(task);
          dropped = true;
        } else if (needed.isPresent()) {
          byPlatform
              .computeIfAbsent(task.platform, _ -> new ArrayList<>())
              .add(new Ready(task, needed.get()));
        } else {
          turn.budgets.settle(task, Cost.NONE);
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
      head.spare = first == 0 ? spare(ready.getFirst(), free - ready.size()) : 0;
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
      tx.send(
          Topics.tasks(head.platform),
          slot,
          slot,
          new Order.Start(slot, tx.now(), dealt, head.spare));
    }
  }

  /**
   * A whole table that streams may have up to half of its platform's places, if that leaves one
   * free.
   */
  private int spare(Ready task, int left) {
    return left > 1
            && task.work() instanceof Task.Measure measure
            && !measure.scan().table().pushesDown()
            && measure.scan().table().slicing() == null
        ? Math.clamp(
            turn.platforms.named(task.row().platform).limits.concurrency() / 2 - 1, 0, left - 1)
        : 0;
  }
}
