package dev.lockstep.platforms.export;

import static java.util.stream.Collectors.joining;

import dev.lockstep.platforms.duckdb.Duckdb;
import dev.lockstep.platforms.duckdb.DuckdbDialect;
import dev.lockstep.platforms.engine.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes columns of text as Parquet, through a DuckDB table that spills to disk. */
final class ParquetLines implements Lines {
  private final Dialect dialect = new DuckdbDialect();
  private final Path file;
  private final Connection connection;
  private final org.duckdb.DuckDBAppender appender;

  ParquetLines(Path file, List<String> names) throws IOException {
    this.file = file;
    try {
      connection = Duckdb.inMemory();
      execute("set threads = 1; set memory_limit = '" + (256 + 2 * names.size()) + "MB'");
      execute(
          names.stream()
              .map(name -> dialect.quote(name) + " varchar")
              .collect(joining(", ", "create table lines (", ")")));
      appender = connection.unwrap(org.duckdb.DuckDBConnection.class).createAppender("lines");
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void add(List<@Nullable String> cells) throws IOException {
    try {
      appender.beginRow();
      for (String cell : cells) {
        appender.append(cell);
      }
      appender.endRow();
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** This writes the file. */
  @Override
  public void close() throws IOException {
    try (connection) {
      appender.close();
      execute(
          "copy lines to "
              + dialect.string(file.toAbsolutePath().toString())
              + " (format parquet, row_group_size 10240, use_tmp_file false)");
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
