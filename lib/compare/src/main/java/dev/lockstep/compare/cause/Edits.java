package dev.lockstep.compare.cause;

import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;

/** Changes to a value of one sort, which leave any other as it is. */
final class Edits {
  private Edits() {}

  static Value text(Value value, UnaryOperator<String> change) {
    return value instanceof Value.Text text ? new Value.Text(change.apply(text.text())) : value;
  }

  /** A float is taken as it is written. */
  static Value number(Value value, UnaryOperator<BigDecimal> change) {
    BigDecimal number = Tolerance.written(value);
    if (number == null) {
      return value;
    }
    BigDecimal changed = change.apply(number);
    return value instanceof Value.Real
        ? new Value.Real(changed.doubleValue() + 0.0)
        : new Value.Decimal(Numbers.canonical(changed));
  }
}
