package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import java.time.Duration;

/**
 * A source and a target table, and the rules for comparing them.
 *
 * @param deadline how long after one side's batch the other's may come
 * @param timeout how long a run may take once both have come
 */
public record Check(
    String name,
    Both<TableRef> tables,
    Rules rules,
    Duration deadline,
    Duration timeout,
    int priority) {
  public static final Duration DEFAULT_DEADLINE = Duration.ofHours(12);
  public static final Duration DEFAULT_TIMEOUT = Duration.ofHours(6);

  /** A table as the user names it. */
  public record TableRef(String platform, String table) {
    public String label() {
      return table + " on " + platform;
    }
  }

  /** Changes whenever anything that can change a verdict does. */
  public String version() {
    return Ids.of(
        tables.source().platform(),
        tables.source().table(),
        tables.target().platform(),
        tables.target().table(),
        rules.id());
  }
}
