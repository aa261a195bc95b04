package dev.lockstep.compare.judge;

import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.compare.cause.Fault;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Equality;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.value.Veiled;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** When two values count as equal: by their column's rule, or by a known difference. */
record Leniency(Plan plan, List<Explainer.Finding> accepted) implements Equality {
  @Override
  public boolean holds(int column, Value source, Value target) {
    return plan.pairs().get(column).accepts(source, target)
        || excuse(column, source, target).isPresent();
  }

  /** The columns in which values that count as equal may not lie together. */
  List<Integer> scattered() {
    return IntStream.range(0, plan.pairs().size())
        .filter(column -> plan.pairs().get(column).role() == Role.TOLERANT)
        .filter(column -> plan.masks(column) || known(column).findAny().isPresent())
        .boxed()
        .toList();
  }

  /** Two values of such a column count as equal only if they share one of these. */
  List<Value> marks(int column, Side side, Value value) {
    if (plan.masks(column)) {
      return Veiled.marks(value);
    }
    if (plan.pairs().get(column).tolerance() != null) {
      return List.of(Value.Null.VALUE);
    }
    return side == Side.TARGET
        ? List.of(value)
        : Stream.concat(known(column).flatMap(it -> it.results(value).stream()), Stream.of(value))
            .distinct()
            .toList();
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

  private Stream<Fault> known(int column) {
    return accepted.stream().filter(it -> it.column() == column).map(Explainer.Finding::fault);
  }
}
