package dev.lockstep.model.measure;

import java.time.Instant;
import java.util.List;

/**
 * What one scan found in one slice of one side.
 *
 * @param metrics one for each field of the scan, or none if they were not asked for
 * @param repeats how many rows have the key of an earlier row, if this side counted them
 */
public record Measurement(
    String planId, Instant measuredAt, Buckets buckets, List<ColumnMetrics> metrics, long repeats) {
  public long rows() {
    return buckets.rows();
  }
}
