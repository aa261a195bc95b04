package dev.lockstep.model.measure;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The totals of one column in one slice.
 *
 * @param irregular values left out of the sum and extremes: NaN, infinities, zero dates
 * @param sum of the numbers, of the epoch seconds, or of the hashes of text and bytes
 */
public record ColumnMetrics(
    long nulls,
    long irregular,
    BigDecimal sum,
    @Nullable BigDecimal min,
    @Nullable BigDecimal max,
    @Nullable BigDecimal xorMd5) {}
