package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.stream.Stream;

/** Numbers multiplied or divided by a constant. */
record Scale(BigDecimal factor, boolean divided) implements Alteration {
  private static final MathContext FACTOR = new MathContext(6);

  /** The ratio itself, and the nearest power of ten in case the result was rounded. */
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    BigDecimal from = Tolerance.written(source);
    BigDecimal to = Tolerance.written(target);
    if (from == null || to == null || from.signum() * to.signum() == 0) {
      return Stream.empty();
    }
    BigDecimal up = to.divide(from, FACTOR).abs();
    BigDecimal down = from.divide(to, FACTOR).abs();
    boolean divided = up.compareTo(BigDecimal.ONE) < 0;
    BigDecimal ratio = divided ? down : up;
    BigDecimal nearest = ratio.multiply(BigDecimal.valueOf(3));
    return Stream.of(
            new Scale(Numbers.canonical(ratio), divided),
            new Scale(Numbers.canonical(divided ? up : down), !divided),
            new Scale(
                Numbers.canonical(
                    BigDecimal.ONE.movePointRight(nearest.precision() - nearest.scale() - 1)),
                divided))
        .distinct()
        .filter(scale -> scale.factor.compareTo(BigDecimal.ONE) != 0)
        .map(Alteration.class::cast);
  }

  @Override
  public CauseKind kind() {
    return CauseKind.SCALE;
  }

  @Override
  public Value apply(Value source) {
    return Edits.number(
        source,
        number ->
            divided
                ? number.divide(factor, new MathContext(number.precision() + 24))
                : number.multiply(factor));
  }

  @Override
  public double surprise() {
    return isPowerOfTen() ? 7 : 6;
  }

  @Override
  public double cost() {
    return isPowerOfTen() ? 3 : 6;
  }

  @Override
  public int fewestValues() {
    return isPowerOfTen() ? 2 : 3;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is "
        + (divided ? "divided" : "multiplied")
        + " by "
        + factor.toPlainString()
        + " on the target";
  }

  @Override
  public String advice(Plan.Pair column) {
    return "the sides use different units, or a decimal point was implied";
  }

  private boolean isPowerOfTen() {
    return factor.stripTrailingZeros().unscaledValue().equals(BigInteger.ONE);
  }
}
