package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Rows that one side has more often than the other. */
final class Duplicates {
  private Duplicates() {}

  /**
   * Copies of equal rows are known by their digests. Here are added those of rows that have also
   * changed.
   */
  static List<Verdict.Cause> explain(
      Verdict.RowCounts counts,
      Examined examined,
      Both<List<Line>> unpaired,
      List<Both<Line>> pairs) {
    List<Verdict.Cause> causes = new ArrayList<>();
    for (Side side : List.of(Side.TARGET, Side.SOURCE)) {
      Set<List<Value>> paired =
          unpaired.get(side).isEmpty()
              ? Set.of()
              : pairs.stream().map(pair -> pair.get(side).values).collect(Collectors.toSet());
      List<Line> changed =
          unpaired.get(side).stream().filter(line -> paired.contains(line.values)).toList();
      changed.forEach(line -> line.explained = true);
      int copies = examined.copies().get(side).size() + changed.size();
      if (copies > 0) {
        causes.add(
            Verdict.Cause.of(
                CauseKind.DUPLICATES,
                null,
                copies,
                Wording.share(
                        copies,
                        examined.oneSided(side),
                        side.pick(counts.onlySource(), counts.onlyTarget()),
                        side.pick("missing row", "extra row"))
                    + (copies == 1 ? " repeats a row" : " repeat rows")
                    + " that the "
                    + side.label()
                    + " has already: "
                    + side.pick(
                        "look for a DISTINCT, a SET table or a unique key that dropped them on the"
                            + " way",
                        "look for a load that ran twice, or a join that matches more than once")));
      }
    }
    return causes;
  }
}
