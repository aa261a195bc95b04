package dev.lockstep.compare.judge;

import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.plan.Equality;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import java.util.List;
import java.util.OptionalInt;

/** When two values count as equal: by their column's rule, or by a known difference. */
record Leniency(Plan plan, List<Explainer.Finding> accepted) implements Equality {
  @Override
  public boolean holds(int column, Value source, Value target) {
    return plan.pairs().get(column).accepts(source, target)
        || excuse(column, source, target).isPresent();
  }

  /** The position of the known difference that makes the one value into the other. */
  OptionalInt excuse(int column, Value source, Value target) {
    for (int i = 0; i < accepted.size(); i++) {
      Explainer.Finding known = accepted.get(i);
      if (known.column() == column
          && known.fault().explains(plan.pairs().get(column), source, target)) {
        return OptionalInt.of(i);
      }
    }
    return OptionalInt.empty();
  }
}
