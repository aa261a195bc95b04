package dev.lockstep.model.measure;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * What some queries took from a platform.
 *
 * @param millis their times, summed
 * @param cpuMillis null where the engine does not say
 */
public record Cost(long millis, long rows, @Nullable Long cpuMillis) {
  public static final Cost NONE = new Cost(0, 0, null);

  public Cost plus(Cost other) {
    return new Cost(
        millis + other.millis,
        rows + other.rows,
        cpuMillis == null && other.cpuMillis == null
            ? null
            : requireNonNullElse(cpuMillis, 0L) + requireNonNullElse(other.cpuMillis, 0L));
  }

  /** Each one's, where so many have shared the queries. */
  public Cost share(int among) {
    return new Cost(
        Math.ceilDiv(millis, among),
        rows / among,
        cpuMillis == null ? null : Math.ceilDiv(cpuMillis, among));
  }
}
