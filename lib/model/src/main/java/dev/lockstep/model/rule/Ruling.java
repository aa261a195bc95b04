package dev.lockstep.model.rule;

import dev.lockstep.model.Both;
import dev.lockstep.model.value.Tolerance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule as it is judged.
 *
 * @param tallies the position of its tally among each side's, or -1 where it does not apply
 * @param by the names of what makes a group or an offender
 * @param lines none, if it is only asked that both sides have the same groups
 */
public record Ruling(
    String name, Thresholds thresholds, Both<Integer> tallies, List<String> by, List<Line> lines) {
  /** One figure of each group. The tolerance is its column's, for each value. */
  public record Line(String label, Both<Operand> operands, @Nullable Tolerance tolerance) {}

  /** The column is a position in the tally, or -1 for the count of rows. */
  public record Operand(Metric metric, int column) {}
}
