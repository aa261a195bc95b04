package dev.lockstep.model.config;

import java.time.Duration;
import java.util.List;

/**
 * When a check's runs are due, and how much they matter. No comparison depends on it.
 *
 * @param deadline how long after one side's batch the other's may come
 * @param timeout how long a run may take once both have come
 * @param trial whether its verdicts are only recorded, and raise no alert
 */
public record Terms(Duration deadline, Duration timeout, int priority, boolean trial) {
  public static final Terms USUAL = new Terms(Duration.ofHours(12), Duration.ofHours(6), 0, false);

  static final List<String> KEYS = List.of("deadline", "timeout", "priority", "trial");

  /** These, where a check or a tier says nothing else. */
  Terms unless(Yaml node) {
    return new Terms(
        node.get("deadline").as(Durations::parse).orElse(deadline),
        node.get("timeout").as(Durations::parse).orElse(timeout),
        node.get("priority").integer(-1000, 1000).orElse(priority),
        node.get("trial").flag().orElse(trial));
  }
}
