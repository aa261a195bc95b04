package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays one column's totals from the two sides next to each other. */
final class Metrics {
  private static final int AVERAGE_EXTRA_PLACES = 10;

  private final Kind kind;

  /** SQL rounds a sum of floats at each step, so it depends on the order of the rows. */
  private final boolean rounded;

  private final Both<ColumnMetrics> totals;
  private final Both<Long> rows;
  private final Status ifUnequal;
  private final List<Verdict.Metric> metrics = new ArrayList<>();

  private Metrics(
      Kind kind,
      boolean pushedDown,
      Both<ColumnMetrics> totals,
      Both<Long> rows,
      Status ifUnequal) {
    this.kind = kind;
    rounded = pushedDown && kind == Kind.FLOAT;
    this.totals = totals;
    this.rows = rows;
    this.ifUnequal = ifUnequal;
  }

  static List<Verdict.Metric> compare(
      Plan plan, int column, Both<Measurement> measurements, Status ifUnequal) {
    if (measurements.source().metrics().isEmpty() || measurements.target().metrics().isEmpty()) {
      return List.of();
    }
    List<Verdict.Metric> all =
        new Metrics(
                plan.pairs().get(column).kind(),
                plan.pushesDown(),
                measurements.map(side -> side.metrics().get(column)),
                measurements.map(Measurement::rows),
                ifUnequal)
            .list();
    // Of a masked column, the collector sends only the count of NULLs.
    return plan.masks(column) ? all.subList(0, 1) : all;
  }

  private List<Verdict.Metric> list() {
    add("nulls", side -> Long.toString(totals.get(side).nulls()));
    if (totals.source().irregular() + totals.target().irregular() > 0) {
      add("irregular", side -> Long.toString(totals.get(side).irregular()));
    }
    addTotal(
        kind.numeric() ? "sum" : kind.temporal() ? "epoch_sum" : "checksum", ColumnMetrics::sum);
    if (kind.numeric()) {
      add(
          "avg",
          side -> values(side) == 0 ? null : show(average(totals.get(side).sum(), values(side))));
      addTotal("min", ColumnMetrics::min);
      addTotal("max", ColumnMetrics::max);
    }
    if (totals.source().xorMd5() != null) {
      addTotal("xor_md5", ColumnMetrics::xorMd5);
    }
    return metrics;
  }

  /** As in SQL, a total of no values is NULL. */
  private void addTotal(String name, Function<ColumnMetrics, @Nullable BigDecimal> total) {
    add(name, side -> values(side) == 0 ? null : show(total.apply(totals.get(side))));
  }

  private void add(String name, Function<Side, @Nullable String> value) {
    String source = value.apply(Side.SOURCE);
    String target = value.apply(Side.TARGET);
    boolean equal =
        Objects.equals(source, target)
            || (rounded && (name.equals("sum") || name.equals("avg")) && withinRounding());
    metrics.add(new Verdict.Metric(name, source, target, equal ? Status.GREEN : ifUnequal));
  }

  /** Each of n additions is off by at most 2^-53 of a total that is at most n times the largest. */
  private boolean withinRounding() {
    ColumnMetrics source = totals.source();
    if (source.min() == null
        || source.max() == null
        || values(Side.SOURCE) != values(Side.TARGET)) {
      return false;
    }
    BigDecimal bound =
        source
            .min()
            .abs()
            .max(source.max().abs())
            .multiply(BigDecimal.valueOf(values(Side.SOURCE)).pow(2))
            .multiply(BigDecimal.valueOf(Math.ulp(1.0)))
            .add(BigDecimal.valueOf(Double.MIN_VALUE));
    return source.sum().subtract(totals.target().sum()).abs().compareTo(bound) <= 0;
  }

  private long values(Side side) {
    return rows.get(side) - totals.get(side).nulls() - totals.get(side).irregular();
  }

  private static BigDecimal average(BigDecimal sum, long values) {
    return sum.divide(
        BigDecimal.valueOf(values),
        Numbers.canonical(sum).scale() + AVERAGE_EXTRA_PLACES,
        RoundingMode.HALF_EVEN);
  }

  /** Floats are summed exactly, and rounded once, here. */
  private @Nullable String show(@Nullable BigDecimal number) {
    if (number == null) {
      return null;
    }
    if (kind != Kind.FLOAT) {
      return Numbers.show(number);
    }
    return Double.isFinite(number.doubleValue())
        ? Numbers.show(number.doubleValue())
        : number.round(MathContext.DECIMAL64).toString();
  }
}
