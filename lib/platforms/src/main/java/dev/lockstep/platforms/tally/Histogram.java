package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Up to about ten bins of one round width, over a column's range. */
final class Histogram {
  private static final int BINS = 10;
  private static final List<Long> CLOCK_WIDTHS = List.of(1L, 10L, 60L, 600L, 3600L, 21_600L);

  /** Where each bin starts. */
  final List<BigDecimal> edges = new ArrayList<>();

  private final Kind kind;
  private final long[] rows;

  /** It has no bin if the totals have no extremes. */
  Histogram(Map<Stat, BigDecimal> stats, Kind kind) {
    this.kind = kind;
    BigDecimal min = stats.get(Stat.MIN);
    BigDecimal max = stats.get(Stat.MAX);
    if (min != null && max != null) {
      BigDecimal width =
          width(
              max.subtract(min).divide(BigDecimal.valueOf(BINS), MathContext.DECIMAL64),
              Math.max(Numbers.canonical(min).scale(), Numbers.canonical(max).scale()));
      for (BigDecimal edge = min.divide(width, 0, RoundingMode.FLOOR).multiply(width);
          edge.compareTo(max) <= 0;
          edge = edge.add(width)) {
        edges.add(edge);
      }
    }
    rows = new long[edges.size()];
  }

  void add(BigDecimal value, long count) {
    int found = Collections.binarySearch(edges, value);
    add(found >= 0 ? found : Math.max(0, -found - 2), count);
  }

  void add(int bin, long count) {
    rows[bin] += count;
  }

  List<Tallied.Bin> bins() {
    return IntStream.range(0, rows.length)
        .mapToObj(
            i -> new Tallied.Bin(requireNonNull(Metric.MIN.show(edges.get(i), kind)), rows[i]))
        .toList();
  }

  private BigDecimal width(BigDecimal least, int places) {
    if (kind.temporal()) {
      long seconds = least.setScale(0, RoundingMode.CEILING).longValue();
      return BigDecimal.valueOf(
          CLOCK_WIDTHS.stream()
              .filter(width -> width >= seconds && kind != Kind.DATE)
              .findFirst()
              .orElse(
                  Math.max(1, Math.ceilDiv(seconds, Times.SECONDS_A_DAY)) * Times.SECONDS_A_DAY));
    }
    BigDecimal power =
        BigDecimal.ONE.scaleByPowerOfTen(
            least.signum() == 0 ? -places : least.precision() - least.scale() - 1);
    BigDecimal width =
        Stream.of(1, 2, 5, 10)
            .map(step -> power.multiply(BigDecimal.valueOf(step)))
            .filter(it -> it.compareTo(least) >= 0)
            .findFirst()
            .orElseThrow();
    return kind == Kind.NUMBER ? width.max(BigDecimal.ONE.movePointLeft(places)) : width;
  }
}
