package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the metrics of one column in one slice, from its canonical cells. */
public final class ColumnTotals {
  private final Kind kind;
  private final @Nullable XorMd5 xorMd5;
  private final ExactSum sum = new ExactSum();
  private final ByteReader in = new ByteReader();
  private long nulls;
  private long irregular;
  private long checksum;

  // Extremes are kept apart by scale and form, so that no two are converted to be compared.
  private final long[] minByScale = new long[19];
  private final long[] maxByScale = new long[19];
  private double minReal = Double.POSITIVE_INFINITY;
  private double maxReal = Double.NEGATIVE_INFINITY;
  private @Nullable BigDecimal min;
  private @Nullable BigDecimal max;

  public ColumnTotals(Scan.Field field) {
    kind = field.kind();
    xorMd5 = field.xorMd5() == null ? null : new XorMd5(field.xorMd5());
    Arrays.fill(minByScale, Long.MAX_VALUE);
    Arrays.fill(maxByScale, Long.MIN_VALUE);
  }

  /** Only text and bytes need the hasher. */
  public void add(Row row, int cell, @Nullable RowHasher hasher) {
    switch (in.at(row.array(), row.start(cell)).getByte()) {
      case Cells.NULL -> nulls++;
      case Cells.SMALL -> {
        int scale = in.getByte();
        long unscaled = in.getLong();
        sum.add(unscaled, scale);
        minByScale[scale] = Math.min(minByScale[scale], unscaled);
        maxByScale[scale] = Math.max(maxByScale[scale], unscaled);
      }
      case Cells.BIG -> {
        var number = new BigDecimal(in.getText());
        sum.add(number);
        widen(number);
      }
      case Cells.REAL -> real(Double.longBitsToDouble(in.getLong()));
      case Cells.MOMENT -> sum.add(in.getLong(), 0);
      case Cells.BYTES -> {
        int length = in.getSize();
        checksum += requireNonNull(hasher).value(row, cell, in.position(), length);
        if (xorMd5 != null) {
          sum.add(xorMd5.of(row.array(), in.position(), length), 0);
        }
      }
      default -> irregular++;
    }
  }

  void absorb(ColumnTotals other) {
    ColumnMetrics totals = other.metrics();
    nulls += other.nulls;
    irregular += other.irregular;
    checksum += other.checksum;
    sum.add(other.sum.total());
    Stream.of(totals.min(), totals.max()).filter(Objects::nonNull).forEach(this::widen);
  }

  public ColumnMetrics metrics() {
    for (int scale = 0; scale < minByScale.length; scale++) {
      if (minByScale[scale] <= maxByScale[scale]) {
        widen(BigDecimal.valueOf(minByScale[scale], scale));
        widen(BigDecimal.valueOf(maxByScale[scale], scale));
      }
    }
    if (minReal <= maxReal) {
      widen(Numbers.shortest(minReal));
      widen(Numbers.shortest(maxReal));
    }
    if (kind.numeric() || kind.temporal()) {
      return new ColumnMetrics(nulls, irregular, sum.total(), min, max, null);
    }
    return new ColumnMetrics(
        nulls,
        irregular,
        new BigDecimal(Long.toUnsignedString(checksum)),
        null,
        null,
        xorMd5 == null ? null : sum.total());
  }

  private void real(double number) {
    if (!Double.isFinite(number)) {
      irregular++;
      return;
    }
    sum.add(number);
    minReal = Math.min(minReal, number);
    maxReal = Math.max(maxReal, number);
  }

  private void widen(BigDecimal number) {
    min = min == null ? number : min.min(number);
    max = max == null ? number : max.max(number);
  }
}
