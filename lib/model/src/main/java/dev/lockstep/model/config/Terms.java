package dev.lockstep.model.config;

import dev.lockstep.model.time.Schedule;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a check runs and is due, and how much it matters. No comparison depends on it.
 *
 * @param deadline how long after one side's batch the other's may come
 * @param timeout how long a run may take once both have come
 * @param trial whether its verdicts are only recorded, and raise no alert
 * @param heavy whether its scans keep to their platforms' hours
 * @param full the period of the full check
 * @param schedule when it runs with no batch event
 * @param due when a side must have announced a batch
 */
public record Terms(
    Duration deadline,
    Duration timeout,
    int priority,
    boolean trial,
    boolean heavy,
    @Nullable Duration full,
    @Nullable Schedule schedule,
    @Nullable Schedule due) {
  public static final Terms USUAL =
      new Terms(Duration.ofHours(12), Duration.ofHours(6), 0, false, false, null, null, null);

  /** Those of a tier, which a check has too. */
  static final List<String> KEYS =
      List.of(
          "deadline", "timeout", "priority", "trial", "heavy", "full", "schedule", "due", "depth");

  /** These, where a check or a tier says nothing else. */
  Terms unless(Yaml node, Timing timing) {
    return new Terms(
        node.get("deadline").as(Durations::parse).orElse(deadline),
        node.get("timeout").as(Durations::parse).orElse(timeout),
        node.get("priority").integer(-1000, 1000).orElse(priority),
        node.get("trial").flag().orElse(trial),
        node.get("heavy").flag().orElse(heavy),
        node.get("full").as(Durations::parse).orElse(full),
        timing.schedule(node.get("schedule")).orElse(schedule),
        timing.schedule(node.get("due")).orElse(due));
  }
}
