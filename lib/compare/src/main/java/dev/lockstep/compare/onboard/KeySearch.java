package dev.lockstep.compare.onboard;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Looks for a few columns that tell all of a table's rows apart. Each question costs a scan. */
final class KeySearch {
  private static final int MOST_COLUMNS = 8;
  private static final Pattern IDENTIFIER =
      Pattern.compile(".*(id|key|no|nr|num|nbr|number|code|cd|seq|line|sk|pk|ref|编号|代码|序号|号)");

  private KeySearch() {}

  /** In the table's order. No column of it can be left out. */
  static Optional<List<String>> find(
      String table, List<Column> columns, Predicate<List<String>> unique) {
    List<String> things = Spelling.things(table);
    List<String> key =
        new ArrayList<>(
            columns.stream()
                .filter(KeySearch::mayIdentify)
                .sorted(Comparator.comparingInt(column -> rank(column, things)))
                .limit(MOST_COLUMNS)
                .map(Column::name)
                .toList());
    if (key.isEmpty()) {
      return Optional.empty();
    }
    String likeliest = key.get(0);
    if (unique.test(List.of(likeliest))) {
      return Optional.of(List.of(likeliest));
    }
    if (key.size() == 1 || !unique.test(key)) {
      return Optional.empty();
    }
    for (int i = key.size() - 1; i >= 0; i--) {
      List<String> fewer = new ArrayList<>(key);
      fewer.remove(i);
      if (!fewer.isEmpty() && !fewer.equals(List.of(likeliest)) && unique.test(fewer)) {
        key = fewer;
      }
    }
    return Optional.of(columns.stream().map(Column::name).filter(key::contains).toList());
  }

  /** An amount may be unique by chance, and is what a migration is most likely to change. */
  private static boolean mayIdentify(Column column) {
    return switch (column.family()) {
      case EXACT -> !column.type().matches(".*, ?[1-9]\\d*\\).*");
      case TEXT, CHAR, UUID, UNTYPED, DATE, TIMESTAMP, INSTANT ->
          !LoadColumns.isOne(column) || SliceColumn.isBatchDay(column);
      case SINGLE, DOUBLE, TIME, BINARY, JSON, OTHER, UNREADABLE -> false;
    };
  }

  private static int rank(Column column, List<String> things) {
    String name = Spelling.bare(column.name());
    String thing = name.replaceFirst("(id|key|no|number|code|sk)$", "");
    if (name.matches("id|uuid|guid|pk") || (!thing.equals(name) && things.contains(thing))) {
      return 0;
    }
    if (SliceColumn.isBatchDay(column)) {
      return 1;
    }
    if (IDENTIFIER.matcher(name).matches() || column.family() == Family.UUID) {
      return 2;
    }
    return Kind.of(column.family()) == Kind.DATE ? 3 : 4;
  }
}
