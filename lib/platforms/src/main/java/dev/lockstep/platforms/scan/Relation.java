package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scan's queries select from: its table, inside as many subqueries as its columns' SQL and
 * loosening need. Engines push conditions through these, so partitions are still pruned.
 *
 * @param fields the scan's, as this relation has them
 * @param filter the user's, unless a subquery has it
 */
record Relation(String sql, List<Scan.Field> fields, @Nullable String filter) {
  static Relation of(Engine engine, Scan scan, String table) {
    Dialect dialect = engine.dialect();
    var relation = new Relation(table, scan.fields(), scan.where());
    List<Column> stored =
        Stream.concat(
                scan.fields().stream().map(Scan.Field::column),
                scan.table().sliceColumns().stream())
            .distinct()
            .toList();
    if (stored.stream().anyMatch(column -> column.sql() != null)) {
      relation = relation.selecting(dialect, stored, scan.fields());
    }
    if (!scan.table().pushesDown()
        || scan.fields().stream().allMatch(it -> it.loosened() == null)) {
      return relation;
    }
    // A loosened column gets a new name, since a slice is selected by the values as they stand.
    List<Column> columns = new ArrayList<>(stored.stream().map(it -> it.withSql(null)).toList());
    List<Scan.Field> fields = new ArrayList<>();
    for (Scan.Field field : scan.fields()) {
      Optional<Column> loosened =
          loosen(engine.hashDialect().orElseThrow(), field.column().withSql(null), field.loose())
              .map(column -> column.named("lockstep_loose_" + fields.size()));
      loosened.ifPresent(columns::add);
      fields.add(loosened.map(field::with).orElse(field));
    }
    return relation.selecting(dialect, columns, fields);
  }

  boolean isDerived() {
    return sql.startsWith("(");
  }

  /** Times are cut where their microseconds are taken. */
  private static Optional<Column> loosen(HashDialect sql, Column column, Loose loose) {
    if (loose.scale() != null) {
      return sql.rounded(column, loose.scale());
    }
    if (!loose.changesText() || !column.holdsText()) {
      return Optional.empty();
    }
    Column words = sql.words(column);
    String text = requireNonNull(words.sql());
    text = loose.trim() ? sql.trim(text) : text;
    text = loose.ignoreCase() ? sql.lower(text) : text;
    return Optional.of(words.withSql(loose.emptyIsNull() ? sql.emptyAsNull(text) : text));
  }

  private Relation selecting(Dialect dialect, List<Column> columns, List<Scan.Field> exposed) {
    return new Relation(
        columns.stream()
                .map(it ->
                    (it.sql() == null ? "" : "(" + it.sql() + "\n) as ") + dialect.quote(it.name()))
                .collect(joining(", ", "(select ", " from "))
            + sql
            + (filter == null ? "" : " where " + filter)
            + ") derived",
        exposed,
        null);
  }
}
