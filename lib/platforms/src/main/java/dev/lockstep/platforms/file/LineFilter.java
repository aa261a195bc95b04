package dev.lockstep.platforms.file;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.duckdb.DuckdbDialect;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Applies the user's filter to records, a batch at a time. DuckDB evaluates it on the values that
 * Java read, so a filter and a comparison never read a field in two ways.
 */
final class LineFilter {
  private static final int BATCH_LINES = 50_000;
  private static final int BATCH_CHARACTERS = 4 << 20;
  private static final String POSITION = "\"lockstep position\"";

  private final Dialect dialect = new DuckdbDialect();
  private final Session session;
  private final String where;
  private final List<Column> columns;
  private final List<SqlValues> values;

  /** Fails if the filter is faulty, or names any other column, whose type is unknown. */
  LineFilter(Session session, String where, List<Column> typed) throws SQLException {
    this.session = session;
    this.where = where;
    // A column that is wrongly left out gives an error, except under columns(*).
    String words = Names.fold(where).replace("\"\"", "\"");
    columns =
        typed.stream()
            .filter(it -> words.contains(Names.fold(it.name())) || words.contains("columns"))
            .toList();
    values = columns.stream().map(SqlValues::new).toList();
    session.execute(
        "create table batch (n integer"
            + IntStream.range(0, columns.size())
                .mapToObj(i -> ", c" + i + " varchar")
                .collect(joining())
            + ")");
    try {
      session.query(query(), row -> {});
    } catch (SQLException e) {
      throw new Problem(
          "cannot filter a text file, which takes DuckDB's SQL on the compared columns, typed by"
              + " the other side or by ?types=",
          e.getMessage());
    }
  }

  /** Passes on the records that meet it. */
  void select(TypedRecords records, Function<Column, TypedRecords.Cell> cells, Consumer<Line> kept)
      throws SQLException {
    List<TypedRecords.Cell> sources = columns.stream().map(cells).toList();
    List<Line> batch = new ArrayList<>();
    long characters = 0;
    for (Line line = records.next(); line != null; line = records.next()) {
      batch.add(line);
      characters += line.length();
      if (batch.size() == BATCH_LINES || characters > BATCH_CHARACTERS) {
        flush(batch, sources, kept);
        characters = 0;
      }
    }
    flush(batch, sources, kept);
  }

  private void flush(List<Line> batch, List<TypedRecords.Cell> sources, Consumer<Line> kept)
      throws SQLException {
    try (DuckDBAppender table =
        session.connection().unwrap(DuckDBConnection.class).createAppender("batch")) {
      for (int n = 0; n < batch.size(); n++) {
        Line line = batch.get(n);
        table.beginRow().append(n);
        for (int i = 0; i < sources.size(); i++) {
          TypedRecords.Cell source = sources.get(i);
          table.append(values.get(i).text(cell -> source.write(line, cell)));
        }
        table.endRow();
      }
      table.flush();
    }
    session.query(query(), row -> kept.accept(batch.get(row.getInt(1))));
    // Unlike deleting its rows, this frees the table's memory.
    session.execute("create or replace table batch as from batch limit 0");
    batch.clear();
  }

  private String query() {
    return "select %s from (select n as %1$s%s from batch) file where (%s\n)"
        .formatted(
            POSITION,
            IntStream.range(0, columns.size())
                .mapToObj(i ->
                    ", "
                        + values.get(i).typed("c" + i)
                        + " as "
                        + dialect.quote(columns.get(i).name()))
                .collect(joining()),
            where);
  }
}
