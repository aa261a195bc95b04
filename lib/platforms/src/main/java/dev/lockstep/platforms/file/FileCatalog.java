package dev.lockstep.platforms.file;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.duckdb.DuckdbCatalog;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The tables at a path, and their columns. Files have no keys. */
final class FileCatalog implements Catalog {
  /** Stands in SQL for a table of text files, which no query can read. */
  private static final String TEXT_TABLE = "\"lockstep text file\"";

  /** The columns that a table's files hold, and the file that they were taken from. */
  record Stored(Path file, List<Column> columns) {}

  private record JsonNames(long size, FileTime changed, List<String> names) {}

  private final Folder folder;
  private final FileOptions options;
  private final Map<Path, JsonNames> jsonNames = new ConcurrentHashMap<>();

  FileCatalog(Folder folder) {
    this.folder = folder;
    options = folder.options();
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    FileTable table = folder.find(name);
    List<Column> stored = stored(session, table).columns();
    List<Column> columns = new ArrayList<>(stored);
    table.parts().get(0).partition().keySet().stream()
        .filter(key -> Names.matches(key, stored, Column::name).isEmpty())
        .forEach(key -> columns.add(options.column(key)));
    return Optional.of(new Table(table.name(), columns, List.of()));
  }

  /** What an expression's type is found on. */
  String sample(TableName name) {
    FileTable table = folder.find(name);
    return table.format() == Format.PARQUET
        ? Parquet.table(table.parts().get(0).file())
        : TEXT_TABLE;
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    if (query.contains(TEXT_TABLE)) {
      throw new Problem(
          "the SQL of "
              + name
              + " cannot be evaluated on a text file, whose columns have no types of their own:"
              + " give it to the other side");
    }
    return new DuckdbCatalog().result(session, name, query);
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) {
    return folder.list(qualifier);
  }

  /** Those of the first file that has any; in JSON, where fields may be left out, those of all. */
  Stored stored(Session session, FileTable table) throws SQLException {
    Path first = table.parts().get(0).file();
    if (table.format() == Format.PARQUET) {
      return new Stored(first, Parquet.columns(session, first));
    }
    Set<String> names = new LinkedHashSet<>(options.columns());
    boolean gathers = table.format() == Format.JSONL && names.isEmpty();
    for (FileTable.Part part : table.parts()) {
      var file = new TextFile(part.file(), options.charset());
      if (gathers) {
        names.addAll(jsonNames(session, file));
      } else if (names.isEmpty()) {
        try (var records = new CsvRecords(file, options)) {
          names.addAll(records.names());
          first = part.file();
        }
      }
    }
    names.remove("");
    if (names.isEmpty()) {
      throw new Problem(
          first
              + " is empty; if it is meant to have no rows, "
              + FileOptions.advice("columns=a,b,c"));
    }
    return new Stored(first, names.stream().map(options::column).toList());
  }

  /**
   * Remembered, since a table is described before each scan. A scan refuses any field it misses.
   */
  private List<String> jsonNames(Session session, TextFile file) throws SQLException {
    BasicFileAttributes now;
    try {
      now = Files.readAttributes(file.path(), BasicFileAttributes.class);
    } catch (IOException e) {
      throw file.fault(1, e);
    }
    JsonNames known = jsonNames.get(file.path());
    if (known == null
        || known.size() != now.size()
        || !known.changed().equals(now.lastModifiedTime())) {
      known = new JsonNames(now.size(), now.lastModifiedTime(), JsonRecords.namesIn(file, session));
      jsonNames.put(file.path(), known);
    }
    return known.names();
  }
}
