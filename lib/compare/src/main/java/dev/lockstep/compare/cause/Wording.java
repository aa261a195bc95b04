package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import org.apache.commons.lang3.StringUtils;

/** Phrases that the messages of several causes share. */
final class Wording {
  private static final int LONGEST_VALUE = 40;

  private Wording() {}

  static String value(Value value, Plan.Pair column) {
    String shown = value.show(column.kind());
    if (shown == null) {
      return "NULL";
    }
    return value instanceof Value.Text
        ? "'" + StringUtils.abbreviate(shown, LONGEST_VALUE) + "'"
        : shown;
  }

  /**
   * Points at the target's type if that states another size than the source's, and else as told.
   */
  static String widen(Plan.Pair column, String otherwise) {
    Both<String> types = column.columns().map(Column::type);
    Both<String> sizes = types.map(type -> type.replaceAll("[^(),\\d]", ""));
    boolean unlike = column.columns().source().family() != column.columns().target().family();
    return unlike || !sizes.source().equals(sizes.target())
        ? "the column is "
            + types.source()
            + " on the source and "
            + types.target()
            + " on the target; if that is wide enough, "
            + otherwise
        : otherwise;
  }

  /**
   * Such as "all 311 missing rows" or "12 of the 1,000 missing rows examined".
   *
   * @param noun such as "missing row"
   */
  static String share(long some, long examined, long all, String noun) {
    String rows = Words.count(examined, noun) + (examined < all ? " examined" : "");
    return some < examined
        ? Words.number(some) + " of the " + rows
        : (examined == 1 ? "the " : "all ") + rows;
  }
}
