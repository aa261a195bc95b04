package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.stream.Stream;

/** Values that became NULL. */
record Nulled() implements Alteration {
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return target.equals(Value.Null.VALUE) ? Stream.of(new Nulled()) : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.NULLED;
  }

  @Override
  public Value apply(Value source) {
    return Value.Null.VALUE;
  }

  @Override
  public double surprise() {
    return 2.5;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is NULL on the target";
  }

  @Override
  public String advice(Plan.Pair column) {
    return "look for a cast that fails quietly, an outer join that finds nothing, or a column that"
        + " the load leaves out";
  }
}
