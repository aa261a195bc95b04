package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Names;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.message.PlatformLoad;
import dev.lockstep.model.message.Task;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says where runs stand, and what the platforms are doing. */
record Overview(Turn turn) {
  static final int MOST_LISTED = 1000;

  List<Activity> of(List<LaneState> lanes) {
    List<String> checks = lanes.stream().map(lane -> lane.lane.check()).distinct().toList();
    Map<String, List<TaskRow>> tasks =
        checks.isEmpty()
            ? Map.of()
            : turn.queue.select("t.check in (?1)", checks).stream()
                .collect(Collectors.groupingBy(task -> task.check));
    Map<TaskRow, Task.Work> works = new HashMap<>();
    return lanes.stream()
        .map(lane ->
            activity(
                lane,
                tasks.getOrDefault(lane.lane.check(), List.of()).stream()
                    .filter(task -> serves(works.computeIfAbsent(task, TaskRow::work), lane))
                    .map(task -> step(task, requireNonNull(works.get(task))))
                    .toList()))
        .toList();
  }

  PlatformLoad platform(String name) {
    PlatformState state = turn.platforms.named(name);
    state.today(turn.tx.now());
    Duration budget = state.limits.dailyBudget();
    Map<String, Long> waiting =
        turn.tx
            .rows(TaskRow.class)
            .selectNumbers(
                "select case when deferred is null then 'queued' else 'deferred' end, count(*) from"
                    + " coordinator.tasks where platform = ?1 and lease_until is null group by 1",
                name);
    return new PlatformLoad(
        name,
        state.paused,
        state.limits.concurrency(),
        waiting.getOrDefault("queued", 0L),
        waiting.getOrDefault("deferred", 0L),
        budget == null ? null : state.spentMillis,
        budget == null ? null : budget.toMillis(),
        turn
            .queue
            .select(
                "t.platform = ?1 and (t.leaseUntil is not null or t.deferred is not null) order by"
                    + " t.priority desc, t.queuedAt limit "
                    + MOST_LISTED,
                name)
            .stream()
            .map(task -> step(task, task.work()))
            .toList());
  }

  private static boolean serves(Task.Work work, LaneState lane) {
    return work instanceof Task.Describe
        ? lane.waiting
        : Followup.slices(work).anyMatch(slice -> slice.lane().equals(lane.lane));
  }

  private static Activity activity(LaneState lane, List<Activity.Step> tasks) {
    Activity.State state =
        lane.refusal != null
            ? Activity.State.REFUSED
            : lane.verdictId != null
                ? Activity.State.DONE
                : tasks.stream()
                    .map(Activity.Step::state)
                    .max(Comparator.naturalOrder())
                    .orElse(lane.paired() ? Activity.State.JUDGING : Activity.State.WAITING);
    return new Activity(
        lane.lane.id(),
        lane.lane.check(),
        lane.lane.slice(),
        lane.trigger,
        state,
        tasks,
        lane.dueAt,
        lane.verdictId,
        lane.refusal);
  }

  private Activity.Step step(TaskRow task, Task.Work work) {
    Activity.State state =
        task.leaseUntil != null
            ? Activity.State.RUNNING
            : turn.platforms.isPaused(task.platform)
                ? Activity.State.PAUSED
                : task.deferred != null ? Activity.State.DEFERRED : Activity.State.QUEUED;
    return new Activity.Step(
        task.check,
        task.platform,
        Names.fold(work.getClass().getSimpleName()),
        task.rank(),
        state,
        task.rowsRead,
        task.deferred,
        task.notBefore);
  }
}
