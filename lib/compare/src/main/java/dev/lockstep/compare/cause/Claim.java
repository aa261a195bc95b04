package dev.lockstep.compare.cause;

import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * That the target has no row with any of these values in a column. A sample cannot show it, but a
 * query can.
 */
public record Claim(int column, List<Value> values) {
  private static final int MOST_VALUES = 1000;

  /** A range is tried at evenly spread whole numbers or days; one of other values is not. */
  static Optional<Claim> of(Trait trait, Kind kind) {
    if (!trait.range()) {
      return Optional.of(new Claim(trait.column(), trait.values()));
    }
    Value first = trait.values().get(0);
    Value last = trait.values().getLast();
    if (first instanceof Value.Decimal from
        && last instanceof Value.Decimal to
        && from.number().scale() + to.number().scale() == 0) {
      return Optional.of(
          new Claim(
              trait.column(),
              spread(from.number(), to.number()).<Value>map(Value.Decimal::new).toList()));
    }
    if (first instanceof Value.Moment from
        && last instanceof Value.Moment to
        && kind == Kind.DATE) {
      return Optional.of(
          new Claim(
              trait.column(),
              spread(
                      BigDecimal.ZERO,
                      BigDecimal.valueOf((to.second() - from.second()) / Times.SECONDS_A_DAY))
                  .<Value>map(days ->
                      new Value.Moment(from.second() + days.longValue() * Times.SECONDS_A_DAY, 0))
                  .toList()));
    }
    return Optional.empty();
  }

  /** One query can try one column, so this is all that is claimed of the last. */
  static Optional<Claim> last(List<Claim> claims) {
    return claims.stream()
        .filter(claim -> !claim.values.isEmpty())
        .reduce((earlier, next) ->
            earlier.column == next.column
                ? new Claim(
                    next.column,
                    Stream.concat(earlier.values.stream(), next.values.stream()).toList())
                : next);
  }

  private static Stream<BigDecimal> spread(BigDecimal from, BigDecimal to) {
    BigDecimal steps = BigDecimal.valueOf(MOST_VALUES - 1);
    return IntStream.range(0, MOST_VALUES)
        .mapToObj(i ->
            from.add(
                to.subtract(from)
                    .multiply(BigDecimal.valueOf(i))
                    .divide(steps, 0, RoundingMode.HALF_UP)))
        .distinct();
  }
}
