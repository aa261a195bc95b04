package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows that one side has more often than the other. */
final class Duplicates {
  private final Examined examined;
  private final Both<List<Line>> unpaired;
  private final Both<Integer> copies;

  /**
   * Copies of equal rows are known by their digests. Those of rows that have also changed are
   * marked here.
   */
  Duplicates(Examined examined, Both<List<Line>> unpaired, List<Both<Line>> pairs) {
    this.examined = examined;
    this.unpaired = unpaired;
    copies =
        Both.of(side -> {
          Set<List<Value>> paired =
              unpaired.get(side).isEmpty()
                  ? Set.of()
                  : pairs.stream().map(pair -> pair.get(side).values).collect(Collectors.toSet());
          List<Line> changed =
              unpaired.get(side).stream().filter(line -> paired.contains(line.values)).toList();
          changed.forEach(line -> line.explained = true);
          return examined.copies().get(side).size() + changed.size();
        });
  }

  int count() {
    return copies.source() + copies.target();
  }

  List<Verdict.Cause> causes(Verdict.RowCounts counts, boolean keyed) {
    return Stream.of(Side.TARGET, Side.SOURCE)
        // With no key, a changed row may just have come to equal another; the other side then has
        // one over too.
        .filter(side ->
            copies.get(side)
                > (keyed
                    ? 0
                    : copies.get(side.other())
                        + unpaired.get(side.other()).stream()
                            .filter(line -> !line.explained)
                            .count()))
        .map(side -> cause(side, side.pick(counts.onlySource(), counts.onlyTarget())))
        .toList();
  }

  private Verdict.Cause cause(Side side, long all) {
    int rows = copies.get(side);
    return Verdict.Cause.of(
        CauseKind.DUPLICATES,
        null,
        rows,
        Wording.share(rows, examined.oneSided(side), all, side.pick("missing row", "extra row"))
            + (rows == 1 ? " repeats a row" : " repeat rows")
            + " that the "
            + side.label()
            + " has already: "
            + side.pick(
                "look for a DISTINCT, a SET table or a unique key that dropped them on the way",
                "look for a load that ran twice, or a join that matches more than once"));
  }
}
