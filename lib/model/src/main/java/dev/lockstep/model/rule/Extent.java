package dev.lockstep.model.rule;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.value.Tolerance;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of the tables' rows a check compares, how deeply, and what it asks besides.
 *
 * @param sample the share of the keys whose rows are compared, if not all
 * @param filters each side's conditions
 * @param full whether this is the check's full form, which backs up those of single slices
 */
public record Extent(
    Depth depth,
    @Nullable BigDecimal sample,
    Both<List<String>> filters,
    List<Rule> rules,
    boolean full) {
  public static final Extent ALL =
      new Extent(Depth.ROWS, null, Both.of(_ -> List.of()), List.of(), false);

  public Extent {
    if (depth == Depth.RULES && rules.isEmpty()) {
      throw new Problem("at the depth 'rules', there must be a rule");
    }
    if (sample != null && depth != Depth.ROWS) {
      throw new Problem("a sample is of rows, so it needs the depth 'rows'");
    }
  }

  public static BigDecimal parseSample(String text) {
    if (!text.strip().matches("\\d{1,2}(\\.\\d\\d?)? ?%")
        || Tolerance.parse(text).amount().signum() == 0) {
      throw new Problem("'" + text + "' is not a sample: write it like 1%, from 0.01% to 99.99%");
    }
    return Tolerance.parse(text).amount();
  }

  /** Every row. The rules have had their say on each slice. */
  public Extent inFull() {
    return depth == Depth.RULES ? this : new Extent(Depth.ROWS, null, filters, List.of(), true);
  }
}
