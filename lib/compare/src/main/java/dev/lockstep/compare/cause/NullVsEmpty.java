package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.stream.Stream;

/** Empty or blank text that became NULL, or NULL that became empty. */
record NullVsEmpty(boolean toNull) implements Alteration {
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return isEmpty(source) || isEmpty(target)
        ? Stream.of(new NullVsEmpty(target.equals(Value.Null.VALUE)))
        : Stream.empty();
  }

  static boolean isEmpty(Value value) {
    return value instanceof Value.Text text && (text.text().isBlank() || text.text().equals("\\x"));
  }

  @Override
  public CauseKind kind() {
    return CauseKind.NULL_VS_EMPTY;
  }

  @Override
  public Value apply(Value source) {
    if (toNull) {
      return isEmpty(source) ? Value.Null.VALUE : source;
    }
    return source.equals(Value.Null.VALUE) ? new Value.Text("") : source;
  }

  @Override
  public boolean explains(Plan.Pair column, Value source, Value target) {
    return isEmpty(toNull ? source : target) && (toNull ? target : source).equals(Value.Null.VALUE);
  }

  @Override
  public double surprise() {
    return 6;
  }

  @Override
  public String finding(Plan.Pair column) {
    return toNull
        ? "is NULL on the target where the source has empty text"
        : "is empty on the target where the source has NULL";
  }

  @Override
  public String advice(Plan.Pair column) {
    return "the target or a file on the way cannot tell the two apart; if they mean the same, add"
        + " the rule empty_is_null";
  }
}
