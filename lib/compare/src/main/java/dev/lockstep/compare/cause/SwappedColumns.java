package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Columns that hold each other's values: two, or more in a ring. */
record SwappedColumns(List<Integer> columns, List<Both<Line>> rows) {
  private static final int ROWS_THAT_SUGGEST = 50;
  private static final double MOST_SURPRISE = 10;

  static List<SwappedColumns> find(
      Plan plan, List<Both<Line>> rows, Function<Both<Line>, List<Integer>> changes) {
    Set<List<Integer>> rings = new LinkedHashSet<>();
    rows.stream()
        .filter(row -> changes.apply(row).size() > 1)
        .limit(ROWS_THAT_SUGGEST)
        .forEach(row -> rings.addAll(rings(plan, row, changes.apply(row))));
    List<SwappedColumns> found = new ArrayList<>();
    Set<Integer> taken = new HashSet<>();
    rings.stream()
        .map(ring ->
            new SwappedColumns(ring, rows.stream().filter(row -> holds(plan, ring, row)).toList()))
        .sorted(Comparator.comparingInt(swap -> -swap.rows.size()))
        .filter(swap -> swap.convinces(plan, rows, changes))
        .forEachOrdered(swap -> {
          if (Collections.disjoint(taken, swap.columns)) {
            taken.addAll(swap.columns);
            found.add(swap);
          }
        });
    return found;
  }

  Verdict.Cause cause(Plan plan, String where) {
    List<String> names =
        plan.shownPositions().stream()
            .filter(columns::contains)
            .map(column -> plan.pairs().get(column).name())
            .toList();
    return Verdict.Cause.of(
        CauseKind.SWAPPED_COLUMNS,
        names.get(0),
        rows.size(),
        String.join(", ", names.subList(0, names.size() - 1))
            + " and "
            + names.getLast()
            + " hold each other's values in "
            + where
            + ": the load pairs columns by position, so name them in its INSERT");
  }

  /** Few different values, as in two flags, change places by chance. */
  private boolean convinces(
      Plan plan, List<Both<Line>> all, Function<Both<Line>, List<Integer>> changes) {
    int touched =
        (int)
            all.stream().filter(row -> !Collections.disjoint(changes.apply(row), columns)).count();
    long values =
        rows.stream().flatMap(row -> row.source().get(columns).stream()).distinct().count();
    return rows.size() * Math.min(MOST_SURPRISE, 2 + 2 * Chance.bits((double) values))
            - Chance.choices(rows.size(), Math.max(touched, rows.size()))
            - Chance.bits(plan.pairs().size())
        >= Chance.CONVINCING;
  }

  /** Each column of a ring has on the target what the next has on the source. */
  private static boolean holds(Plan plan, List<Integer> ring, Both<Line> row) {
    return !row.source().get(ring).equals(row.target().get(ring))
        && IntStream.range(0, ring.size())
            .allMatch(i ->
                shown(plan, row.target(), ring.get(i))
                    .equals(shown(plan, row.source(), ring.get((i + 1) % ring.size()))));
  }

  private static List<List<Integer>> rings(Plan plan, Both<Line> row, List<Integer> changed) {
    Map<Optional<String>, Integer> holders = new HashMap<>();
    changed.forEach(column -> holders.put(shown(plan, row.source(), column), column));
    List<List<Integer>> rings = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (int first : changed) {
      List<Integer> ring = new ArrayList<>();
      Integer next = first;
      for (; next != null && seen.add(next); next = holders.get(shown(plan, row.target(), next))) {
        ring.add(next);
      }
      if (next != null && next == first && ring.size() > 1) {
        rings.add(ring);
      }
    }
    return rings;
  }

  /** As text, since the two columns may be of different types. */
  private static Optional<String> shown(Plan plan, Line line, int column) {
    return Optional.ofNullable(line.get(column).show(plan.pairs().get(column).kind()));
  }
}
