package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.math.BigDecimal;
import java.util.stream.Stream;

/** Numbers with the opposite sign, or with their minus dropped. */
record Sign(boolean dropped) implements Alteration {
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    BigDecimal from = source.finite();
    BigDecimal to = target.finite();
    return from != null && to != null && from.signum() * to.signum() < 0
        ? Stream.of(new Sign(false), new Sign(true))
        : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.SIGN;
  }

  @Override
  public Value apply(Value source) {
    return Edits.number(source, dropped ? BigDecimal::abs : BigDecimal::negate);
  }

  @Override
  public double surprise() {
    return 3;
  }

  @Override
  public String finding(Plan.Pair column) {
    return dropped ? "has lost its minus sign" : "has the opposite sign on the target";
  }

  @Override
  public String advice(Plan.Pair column) {
    return dropped
        ? "look for an abs(), or a sign that the export writes after the digits"
        : "check which side counts debits or refunds as negative";
  }
}
