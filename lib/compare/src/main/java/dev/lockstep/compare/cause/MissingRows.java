package dev.lockstep.compare.cause;

import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Missing rows that make up a run of keys or dates, or that all have a code which the target lacks.
 */
final class MissingRows {
  private static final int MOST_CAUSES = 4;

  private MissingRows() {}

  /**
   * @param present source rows that the target has too, equal or not
   */
  static List<Verdict.Cause> explain(
      Plan plan,
      Verdict.RowCounts counts,
      int examined,
      List<Line> missing,
      List<Line> present,
      Consumer<Claim> onClaim) {
    List<Verdict.Cause> causes = new ArrayList<>();
    // With no key, any column may be what the rows were written in the order of.
    // But if about as many are extra, they are changed rows, and no load was cut short.
    boolean lost = plan.keyed() || counts.onlySource() > 2 * counts.onlyTarget();
    IntPredicate ordered =
        column ->
            lost
                && (plan.pairs().get(column).kind().temporal()
                    || plan.pairs().get(column).role() == Role.KEY);
    for (List<Line> open = missing;
        causes.size() < MOST_CAUSES;
        open = open.stream().filter(line -> !line.explained).toList()) {
      Trait trait = Trait.widest(plan, open, present, ordered).orElse(null);
      if (trait == null) {
        break;
      }
      trait.lines().forEach(line -> line.explained = true);
      Claim.of(trait, plan.pairs().get(trait.column()).kind()).ifPresent(onClaim);
      String others =
          present.size() >= counts.target()
              ? "no target row has"
              : "none of the " + Words.count(present.size(), "other row") + " examined has";
      causes.add(
          Verdict.Cause.of(
              trait.range() ? CauseKind.MISSING_RANGE : CauseKind.MISSING_GROUP,
              plan.pairs().get(trait.column()).name(),
              trait.lines().size(),
              Wording.share(trait.lines().size(), examined, counts.onlySource(), "missing row")
                  + " have "
                  + trait.text(plan)
                  + ", which "
                  + others
                  + ": "
                  + (trait.range()
                      ? "look for an export that stopped early, or a file or partition that was not"
                          + " loaded"
                      : "look for a filter, or an inner join to a dimension that lacks this"
                          + " code")));
    }
    return causes;
  }
}
