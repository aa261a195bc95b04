package dev.lockstep.model.rule;

import dev.lockstep.model.Names;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A figure of some rows, as users name it. */
public enum Metric {
  COUNT(Stat.PRESENT),
  NULLS(Stat.PRESENT),
  IRREGULAR(Stat.PRESENT, Stat.REGULAR),
  DISTINCT(Stat.DISTINCT),
  SUM(Stat.SUM),
  AVG(Stat.SUM, Stat.REGULAR),
  MIN(Stat.MIN),
  MAX(Stat.MAX),
  ZEROS(Stat.ZEROS),
  NEGATIVES(Stat.NEGATIVES),
  MIN_LENGTH(Stat.MIN_LENGTH),
  MAX_LENGTH(Stat.MAX_LENGTH),
  AVG_LENGTH(Stat.LENGTH, Stat.PRESENT),
  /** The set of a column's values. */
  VALUES,
  /** Each of the others that fits the column, but for the set. */
  STATS;

  private static final int AVERAGE_PLACES = 10;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Stat> needs;

  Metric(Stat... needs) {
    this.needs = Set.of(needs);
  }

  public Set<Stat> needs() {
    return needs;
  }

  public String label() {
    return Names.fold(name());
  }

  /** Those that {@link #STATS} stands for. */
  public static List<Metric> fitting(Kind kind) {
    return Stream.of(values())
        .filter(it -> it != COUNT && !it.needs.isEmpty() && it.fits(kind))
        .toList();
  }

  public boolean fits(Kind kind) {
    return switch (this) {
      case COUNT, NULLS, STATS -> true;
      case DISTINCT, VALUES -> kind != Kind.JSON;
      case SUM, AVG, ZEROS, NEGATIVES -> kind.numeric();
      case MIN, MAX, IRREGULAR -> kind.numeric() || kind.temporal();
      case MIN_LENGTH, MAX_LENGTH, AVG_LENGTH -> kind == Kind.TEXT;
    };
  }

  /** Whether it says nothing of any value, and so may be taken of a masked column. */
  public boolean discreet() {
    return this == COUNT || this == NULLS || this == DISTINCT;
  }

  /** Whether no rows give 0, or as good as 0. */
  public boolean additive() {
    return compareTo(SUM) <= 0 || this == ZEROS || this == NEGATIVES;
  }

  /** As in SQL, a total of no values is NULL. */
  public @Nullable BigDecimal of(long rows, Map<Stat, BigDecimal> stats) {
    Function<Stat, BigDecimal> count = stat -> stats.getOrDefault(stat, BigDecimal.ZERO);
    return switch (this) {
      case COUNT, DISTINCT, ZEROS, NEGATIVES -> count.apply(needs.iterator().next());
      case NULLS -> BigDecimal.valueOf(rows).subtract(count.apply(Stat.PRESENT));
      case IRREGULAR -> count.apply(Stat.PRESENT).subtract(count.apply(Stat.REGULAR));
      case AVG -> average(stats.get(Stat.SUM), count.apply(Stat.REGULAR));
      case AVG_LENGTH -> average(stats.get(Stat.LENGTH), count.apply(Stat.PRESENT));
      case SUM, MIN, MAX, MIN_LENGTH, MAX_LENGTH -> stats.get(needs.iterator().next());
      case VALUES, STATS -> throw new IllegalStateException(this + " is no one figure");
    };
  }

  /** A figure of a column of this kind, as verdicts show it. */
  public @Nullable String show(@Nullable BigDecimal figure, Kind kind) {
    if (figure == null) {
      return null;
    }
    if (kind.temporal() && (this == MIN || this == MAX)) {
      return Times.show(Times.ofSeconds(figure), kind);
    }
    if (kind == Kind.FLOAT && Double.isFinite(figure.doubleValue())) {
      return Numbers.show(figure.doubleValue());
    }
    return Numbers.show(figure);
  }

  private static @Nullable BigDecimal average(@Nullable BigDecimal sum, BigDecimal values) {
    return sum == null || values.signum() == 0
        ? null
        : sum.divide(
            values, Numbers.canonical(sum).scale() + AVERAGE_PLACES, RoundingMode.HALF_EVEN);
  }
}
