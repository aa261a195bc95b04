package dev.lockstep.model.plan;

import dev.lockstep.model.value.Value;

/** Says whether two values of a column, by its position in the plan, count as equal. */
public interface Equality {
  boolean holds(int column, Value source, Value target);
}
