package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.measure.SliceSums;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.util.List;
import java.util.stream.Stream;

/** Says in which slices a full check has found its differences. */
final class Placing {
  private static final int MOST_LISTED = 1000;

  private Placing() {}

  /** Where the slice column is not compared, a row in the wrong slice shows only here. */
  static boolean isWanted(Plan plan, Verdict verdict) {
    return plan.coverage().full()
        && plan.tables().source().slicing() != null
        && (verdict.status() == Status.RED || !plan.coverage().bySlice().isEmpty());
  }

  /** The tolerant columns count only if one is red, since their noise is in any slice. */
  static Verdict place(Plan plan, Verdict verdict, Both<SliceSums> sums) {
    boolean whole =
        verdict.columns().stream()
            .anyMatch(column ->
                column.status() == Status.RED
                    && plan.tolerant().stream()
                        .anyMatch(pair -> pair.name().equals(column.name())));
    List<String> differing =
        Stream.concat(sums.source().labels().stream(), sums.target().labels().stream())
            .distinct()
            .sorted()
            .filter(label -> {
              SliceSums.Sums source = sums.source().of(label);
              SliceSums.Sums target = sums.target().of(label);
              return source.rows() != target.rows()
                  || source.exact() != target.exact()
                  || (whole && source.whole() != target.whole());
            })
            .toList();
    return differing.isEmpty()
        ? verdict
        : verdict.amended(
            Status.RED,
            Words.count(differing.size(), "slice")
                + (differing.size() == 1 ? " differs" : " differ"),
            verdict.rules(),
            differing.stream().limit(MOST_LISTED).toList());
  }
}
