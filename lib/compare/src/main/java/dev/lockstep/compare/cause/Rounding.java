package dev.lockstep.compare.cause;

import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers rounded or cut to fewer decimals. */
record Rounding(int scale, RoundingMode mode) implements Alteration {
  private static final List<RoundingMode> MODES =
      List.of(
          RoundingMode.HALF_UP,
          RoundingMode.DOWN,
          RoundingMode.HALF_EVEN,
          RoundingMode.FLOOR,
          RoundingMode.CEILING);

  /** A float's own digits do not show its scale, and a decimal may end in zeros. */
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    BigDecimal from = Tolerance.written(source);
    BigDecimal to = Tolerance.written(target);
    if (from == null || to == null || from.subtract(to).abs().compareTo(BigDecimal.ONE) >= 0) {
      return Stream.empty();
    }
    int least = column.kind() == Kind.FLOAT ? 0 : to.scale();
    return IntStream.range(
            least, Math.min(from.scale(), least + (column.kind() == Kind.FLOAT ? 10 : 3)))
        .boxed()
        .flatMap(scale -> MODES.stream().map(mode -> new Rounding(scale, mode)));
  }

  @Override
  public CauseKind kind() {
    return CauseKind.ROUNDING;
  }

  @Override
  public Value apply(Value source) {
    return Edits.number(
        source, number -> number.scale() > scale ? number.setScale(scale, mode) : number);
  }

  @Override
  public double surprise() {
    return 4;
  }

  @Override
  public double cost() {
    return 3;
  }

  @Override
  public String finding(Plan.Pair column) {
    String places = scale == 0 ? "a whole number" : Words.count(scale, "decimal");
    return switch (mode) {
      case DOWN -> "is cut, not rounded, to " + places;
      case FLOOR -> "is rounded down to " + places;
      case CEILING -> "is rounded up to " + places;
      case HALF_EVEN -> "is rounded to " + places + ", with halves to the even digit,";
      default -> "is rounded to " + places;
    };
  }

  @Override
  public String advice(Plan.Pair column) {
    return Wording.widen(column, "look for a cast, a round() or a division in the load");
  }
}
