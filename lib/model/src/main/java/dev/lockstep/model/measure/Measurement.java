package dev.lockstep.model.measure;

import dev.lockstep.model.rule.Tallied;
import java.time.Instant;
import java.util.List;

/**
 * What one scan found in one slice of one side.
 *
 * @param metrics one for each field of the scan, or none if they were not asked for
 * @param repeats how many rows have the key of an earlier row, if this side counted them
 * @param tallied one for each tally of the scan
 */
public record Measurement(
    String planId,
    Instant measuredAt,
    Buckets buckets,
    List<ColumnMetrics> metrics,
    long repeats,
    List<Tallied> tallied) {
  public Measurement(
      String planId,
      Instant measuredAt,
      Buckets buckets,
      List<ColumnMetrics> metrics,
      long repeats) {
    this(planId, measuredAt, buckets, metrics, repeats, List.of());
  }

  public Measurement with(List<Tallied> found) {
    return new Measurement(planId, measuredAt, buckets, metrics, repeats, found);
  }

  public long rows() {
    return buckets.rows();
  }
}
