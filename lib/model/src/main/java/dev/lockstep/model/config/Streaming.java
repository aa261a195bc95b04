package dev.lockstep.model.config;

import dev.lockstep.model.Problem;
import java.util.stream.Stream;

/** Whether a platform's rows may travel to the collector to be hashed. */
public enum Streaming {
  /** Yes, where that is the cheapest way. */
  ALLOW,
  /** Only if the platform cannot hash some column itself. */
  AVOID,
  /** No; a column that the platform cannot hash is not compared. */
  FORBID;

  public static Streaming parse(String text) {
    return Stream.of(values())
        .filter(value -> value.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () -> new Problem("streaming must be allow, avoid or forbid, not '" + text + "'"));
  }
}
