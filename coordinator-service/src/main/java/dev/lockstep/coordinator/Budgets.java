package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.model.Ids;
import dev.lockstep.model.config.Limits;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.message.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps scans to their platform's hours and daily budget. A scan is expected to take what it took
 * last time, and room is kept for the more urgent ones that ran yesterday. Descriptions and closer
 * looks finish what is begun, and always go.
 */
final class Budgets {
  /** A run that has been put off for longer than this may time out. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(3);

  private static final String EXPECTED =
      "select cast(priority as text), cast(sum(millis) as bigint) from coordinator.costs where"
          + " platform = ?1 and day = ?2 group by priority";

  private final Turn turn;
  private final Rows<CostRow> costs;

  /** By platform and priority, the time of the scans that ran yesterday and have yet to today. */
  private final Map<String, NavigableMap<Integer, Long>> expected = new HashMap<>();

  Budgets(Turn turn) {
    this.turn = turn;
    costs = turn.tx.rows(CostRow.class);
  }

  void preload(Map<TaskRow, Task.Work> works) {
    costs.preload(
        works.entrySet().stream()
            .filter(it -> budget(it.getKey()) != null)
            .map(it -> id(it.getKey(), it.getValue()))
            .toList());
  }

  /** If not, the task is deferred. */
  boolean admits(TaskRow task, Task.Work work) {
    task.deferred = null;
    if (!isScan(work)) {
      return true;
    }
    PlatformState platform = turn.platforms.named(task.platform);
    Limits limits = platform.limits;
    Optional<Instant> opening =
        Optional.ofNullable(limits.hours())
            .filter(_ -> task.heavy)
            .flatMap(hours -> hours.opening(turn.tx.now().atZone(limits.zone())));
    opening.ifPresent(time -> defer(task, work, time, "outside the hours for heavy checks"));
    if (opening.isEmpty()
        && limits.dailyBudget() != null
        && task.charged == 0
        && !charge(task, work, platform, limits.dailyBudget().toMillis())) {
      defer(
          task,
          work,
          platform.day.plusDays(1).atStartOfDay(limits.zone()).toInstant(),
          "over the daily budget");
    }
    return task.deferred == null;
  }

  /** Puts what a task took in the place of what it was expected to. */
  void settle(TaskRow task, Cost cost) {
    if (budget(task) != null) {
      PlatformState platform = turn.platforms.named(task.platform);
      platform.today(turn.tx.now());
      platform.spentMillis = Math.max(0, platform.spentMillis + cost.millis() - task.charged);
      task.charged = 0;
    }
  }

  /** Likewise, for one that was done to its end, and so is expected to take as long again. */
  void finish(TaskRow task, Task.Work work, Cost cost) {
    settle(task, cost);
    if (isScan(work) && budget(task) != null) {
      record(task, work, turn.platforms.named(task.platform)).millis = cost.millis();
    }
  }

  /** One that is larger than the whole budget can still have a day to itself. */
  private boolean charge(TaskRow task, Task.Work work, PlatformState platform, long budget) {
    LocalDate yesterday = platform.today(turn.tx.now()).minusDays(1);
    NavigableMap<Integer, Long> coming =
        expected.computeIfAbsent(
            task.platform,
            _ ->
                costs.selectNumbers(EXPECTED, task.platform, yesterday).entrySet().stream()
                    .collect(
                        Collectors.toMap(
                            it -> Integer.valueOf(it.getKey()),
                            Map.Entry::getValue,
                            Long::sum,
                            TreeMap::new)));
    Optional<CostRow> last = costs.find(id(task, work));
    long estimate = last.map(it -> it.millis).orElse(0L);
    long taken =
        platform.spentMillis
            + coming.tailMap(task.rank(), false).values().stream().mapToLong(Long::longValue).sum();
    if (taken > 0 && (taken >= budget || taken + estimate > budget)) {
      return false;
    }
    last.filter(it -> yesterday.equals(it.day))
        .ifPresent(it -> coming.merge(it.priority, -it.millis, Long::sum));
    record(task, work, platform);
    task.charged = estimate;
    platform.spentMillis += estimate;
    return true;
  }

  private CostRow record(TaskRow task, Task.Work work, PlatformState platform) {
    String id = id(task, work);
    CostRow row = costs.find(id).orElseGet(() -> new CostRow(id, task.platform));
    row.priority = task.rank();
    row.day = isFull(work) ? null : platform.day;
    costs.put(row);
    return row;
  }

  private void defer(TaskRow task, Task.Work work, Instant until, String why) {
    task.deferred = why;
    task.notBefore = until;
    if (work instanceof Task.Measure measure && until.isBefore(task.queuedAt.plus(LONGEST_WAIT))) {
      measure.slices().forEach(slice -> turn.lane(slice.lane()).putOff(until));
    }
  }

  private @Nullable Duration budget(TaskRow task) {
    return Optional.ofNullable(turn.platforms.all().get(task.platform))
        .map(it -> it.limits.dailyBudget())
        .orElse(null);
  }

  private static boolean isScan(Task.Work work) {
    return work instanceof Task.Measure || work instanceof Task.Profiling;
  }

  static boolean isFull(Task.Work work) {
    return work instanceof Task.Measure measure
        && measure.slices().getFirst().lane().round() == Launcher.FULL;
  }

  private static String id(TaskRow task, Task.Work work) {
    return Ids.of(
        task.platform,
        task.check,
        work instanceof Task.OfSide sided ? sided.side().label() : "",
        Boolean.toString(isFull(work)));
  }
}
