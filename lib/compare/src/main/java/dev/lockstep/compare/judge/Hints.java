package dev.lockstep.compare.judge;

import dev.lockstep.compare.cause.Claim;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Abridged;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Conditions by which either side can find rows whose values are known. */
final class Hints {
  private static final int MOST_COLUMNS = 3;

  private Hints() {}

  /** On those of the columns that tell the rows apart best, the best first. */
  static List<Among> of(Plan plan, List<Integer> columns, List<List<Value>> rows) {
    Map<Integer, Set<Value>> values = new LinkedHashMap<>();
    for (int column : columns) {
      Plan.Pair pair = plan.pairs().get(column);
      if (!plan.masks(column)
          && pair.columns().source().family() == pair.columns().target().family()
          && !rows.isEmpty()
          && rows.stream().allMatch(row -> isPlain(row.get(column), pair.kind()))) {
        values.put(
            column,
            rows.stream()
                .map(row -> row.get(column))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
      }
    }
    return values.entrySet().stream()
        .sorted(Comparator.comparingInt(column -> -column.getValue().size()))
        .limit(MOST_COLUMNS)
        .map(column -> Among.of(column.getKey(), column.getValue()))
        .toList();
  }

  static List<Among> on(Plan plan, Claim claim) {
    return of(
        plan,
        List.of(claim.column()),
        claim.values().stream()
            .map(value -> Collections.nCopies(plan.pairs().size(), value))
            .toList());
  }

  /** Whether it is whole, and a value of its column's type. */
  private static boolean isPlain(Value value, Kind kind) {
    return switch (kind) {
      case TEXT -> Abridged.of(value).isEmpty();
      case NUMBER, DATE, TIMESTAMP -> !(value instanceof Value.Text || value instanceof Value.Real);
      default -> false;
    };
  }
}
