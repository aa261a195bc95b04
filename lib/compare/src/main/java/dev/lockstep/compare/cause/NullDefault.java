package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.stream.Stream;

/** NULL that became one constant. */
record NullDefault(Value constant) implements Alteration {
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return source.equals(Value.Null.VALUE) && !NullVsEmpty.isEmpty(target)
        ? Stream.of(new NullDefault(target))
        : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.NULL_DEFAULT;
  }

  @Override
  public Value apply(Value source) {
    return source.equals(Value.Null.VALUE) ? constant : source;
  }

  @Override
  public double surprise() {
    return 4;
  }

  @Override
  public double cost() {
    return 4;
  }

  /** A flag that is set at random is each of its two values half the time. */
  @Override
  public double leastShare() {
    return 0.8;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is " + Wording.value(constant, column) + " on the target where the source has NULL";
  }

  @Override
  public String advice(Plan.Pair column) {
    return "look for a coalesce(), or a NOT NULL column with a default";
  }
}
