package dev.lockstep.compare.judge;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;

/**
 * How much a drill-down may move and a verdict may show.
 *
 * @param digestBytes from each side; past it, the counts are estimated from a sample of the buckets
 * @param sampleCharacters of the values in a verdict's differences
 */
public record Budget(long digestBytes, long sampleCharacters) {
  /** For one process, where nothing travels. */
  public static final Budget UNLIMITED = new Budget(Long.MAX_VALUE, Long.MAX_VALUE);

  /** For runs through Kafka. */
  public static final Budget TOPICS = new Budget(10 << 20, 200_000);

  private static final int USUAL_TEXT_BYTES = 64;

  long digests(Plan plan) {
    long cells =
        plan.tolerant().stream()
            .mapToLong(
                pair -> cellBytes(plan.handling().masks(pair.name()) ? Kind.TEXT : pair.kind()))
            .sum();
    return digestBytes / (18 + (cells == 0 ? 0 : 8 + cells));
  }

  private static int cellBytes(Kind kind) {
    return kind.numeric() ? 10 : kind.temporal() ? 13 : USUAL_TEXT_BYTES;
  }
}
