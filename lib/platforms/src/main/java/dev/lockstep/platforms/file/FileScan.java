package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.duckdb.DuckdbDialect;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table's files in turn, passing over the partitions that hold no wanted slice. */
final class FileScan {
  private final Session session;
  private final Piecewise.Request request;
  private final FileOptions options;
  private final FileTable table;
  private final FileCatalog.Stored stored;
  private final List<Column> columns;

  FileScan(
      Session session,
      Piecewise.Request request,
      FileOptions options,
      FileTable table,
      FileCatalog.Stored stored) {
    this.session = session;
    this.request = request;
    this.options = options;
    this.table = table;
    this.stored = stored;
    columns = request.fields().stream().map(Scan.Field::column).distinct().toList();
  }

  void run() throws SQLException {
    String where = request.scan().where();
    LineFilter filter =
        where == null || table.format() == Format.PARQUET
            ? null
            : new LineFilter(session, where, columns);
    for (FileTable.Part part : table.parts()) {
      Map<Column, Consumer<CellWriter>> partition = partition(part);
      if (partition.entrySet().stream()
          .allMatch(it -> request.mayHold(it.getKey(), it.getValue()))) {
        if (table.format() == Format.PARQUET) {
          parquet(part.file(), partition);
        } else if (request.wantsRows()) {
          text(new TextFile(part.file(), options.charset()), partition, filter);
        }
      }
    }
  }

  /** The wanted columns that only the part's folders hold, each with what writes its value. */
  private Map<Column, Consumer<CellWriter>> partition(FileTable.Part part) {
    Spelling spelling = Spelling.standard(options);
    Map<Column, Consumer<CellWriter>> cells = new LinkedHashMap<>();
    for (Column column : columns) {
      Optional<String> value = part.partition().get(column.name());
      if (value == null || column.sql() != null || storedNames().contains(column.name())) {
        continue;
      }
      cells.put(
          column,
          cell -> {
            try {
              value.ifPresentOrElse(text -> spelling.write(column, text, cell), cell::absent);
            } catch (BadValue e) {
              throw new Problem("cannot read the partition of " + part.file(), e.getMessage());
            }
          });
    }
    return cells;
  }

  /** One file at a time, since DuckDB would cast the others' values to the first one's types. */
  private void parquet(Path file, Map<Column, Consumer<CellWriter>> partition) throws SQLException {
    if (!file.equals(stored.file())
        && !Set.copyOf(Parquet.columns(session, file)).equals(Set.copyOf(stored.columns()))) {
      throw FileTable.unlike(stored.file(), file, "columns or their types");
    }
    var dialect = new DuckdbDialect();
    var list = new StringBuilder("*");
    partition.forEach((column, source) -> {
      var value = new SqlValues(column);
      String text = value.text(source);
      list.append(", ")
          .append(value.typed(text == null ? "null" : dialect.string(text)))
          .append(" as ")
          .append(dialect.quote(column.name()));
    });
    request.query("(select " + list + " from " + Parquet.table(file) + ") file");
  }

  private void text(
      TextFile file, Map<Column, Consumer<CellWriter>> partition, @Nullable LineFilter filter)
      throws SQLException {
    try (Records records =
        table.format() == Format.CSV
            ? new CsvRecords(file, options)
            : new JsonRecords(file, storedNames())) {
      if (records.names().isEmpty()) {
        return;
      }
      if (!folded(records.names()).equals(folded(storedNames()))) {
        throw FileTable.unlike(stored.file(), file.path(), "columns");
      }
      var typed = new TypedRecords(records, options);
      Map<Column, TypedRecords.Cell> cells = new HashMap<>();
      partition.forEach((column, value) -> cells.put(column, (line, cell) -> value.accept(cell)));
      columns.forEach(column -> cells.computeIfAbsent(column, typed::cell));
      Consumer<Line> reader = reader(cells);
      if (filter != null) {
        filter.select(typed, column -> requireNonNull(cells.get(column)), reader);
        return;
      }
      for (Line line = typed.next(); line != null; line = typed.next()) {
        session.checkWanted();
        reader.accept(line);
      }
    }
  }

  private Consumer<Line> reader(Map<Column, TypedRecords.Cell> cells) {
    TypedRecords.Cell[] inOrder =
        request.fields().stream()
            .map(it -> cells.get(it.column()))
            .toArray(TypedRecords.Cell[]::new);
    var row = new Row(request.fields(), options.zone());
    return line -> {
      for (int i = 0; i < inOrder.length; i++) {
        inOrder[i].write(line, row.cell(i));
      }
      request.accept(row);
    };
  }

  private List<String> storedNames() {
    return stored.columns().stream().map(Column::name).toList();
  }

  private static List<String> folded(List<String> names) {
    return names.stream().filter(name -> !name.isEmpty()).map(Names::fold).sorted().toList();
  }
}
