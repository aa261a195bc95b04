package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How two tables' definitions differ in ways that can lose or refuse data. */
final class SchemaDifferences {
  private SchemaDifferences() {}

  static List<String> of(Both<Entry> tables, ColumnPairs columns) {
    List<String> found = new ArrayList<>();
    list(found, "the target lacks ", columns.unpaired.source());
    list(found, "only the target has ", columns.unpaired.target());
    for (Both<Column> pair : columns.pairs) {
      Both<Capacity> types =
          Both.of(side -> new Capacity(pair.get(side), tables.get(side).description().engine()));
      if (types.target().isNarrowerThan(types.source())) {
        found.add(
            pair.source().name()
                + " is narrower on the target: "
                + pair.source().type()
                + " → "
                + pair.target().type());
      }
    }
    Both<Optional<Set<String>>> declared = tables.map(Entry::notNull);
    if (declared.source().isPresent() && declared.target().isPresent()) {
      Both<Set<String>> notNull = declared.map(Optional::orElseThrow);
      for (Side side : Side.values()) {
        list(
            found,
            "NOT NULL on the " + side.label() + " alone: ",
            columns.pairs.stream()
                .filter(pair ->
                    notNull.get(side).contains(pair.get(side).name())
                        && !notNull.get(side.other()).contains(pair.get(side.other()).name()))
                .map(Both::source)
                .toList());
      }
    }
    return found;
  }

  private static void list(List<String> found, String lead, List<Column> columns) {
    if (!columns.isEmpty()) {
      found.add(lead + String.join(", ", columns.stream().map(Column::name).toList()));
    }
  }
}
