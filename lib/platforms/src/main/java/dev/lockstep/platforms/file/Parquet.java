package dev.lockstep.platforms.file;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.duckdb.DuckdbCatalog;
import dev.lockstep.platforms.duckdb.DuckdbDialect;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parquet files, as DuckDB reads them. */
final class Parquet {
  private static final Dialect DIALECT = new DuckdbDialect();

  private Parquet() {}

  /** What follows FROM. Partitions are left to Lockstep, which types them by the other side. */
  static String table(Path file) {
    return "read_parquet(" + literal(file) + ", hive_partitioning = false)";
  }

  /** DuckDB would read a decimal of more than 38 digits as a double. */
  static List<Column> columns(Session session, Path file) throws SQLException {
    List<Column> columns = DuckdbCatalog.columns(session, "from " + table(file));
    Set<Integer> tooLong = new HashSet<>();
    // The schema is a tree in pre-order, under a root.
    int[] column = {-2};
    long[] below = {0};
    session.query(
        "select num_children, precision from parquet_schema("
            + literal(file)
            + ") order by column_id",
        node -> {
          if (below[0] > 0) {
            below[0]--;
          } else {
            column[0]++;
          }
          below[0] += column[0] < 0 ? 0 : node.getLong(1);
          if (node.getLong(2) > 38) {
            tooLong.add(column[0]);
          }
        });
    tooLong.forEach(i ->
        columns.set(i, columns.get(i).as("a decimal of more than 38 digits", Family.UNREADABLE)));
    return columns;
  }

  /** DuckDB takes a path for a pattern. */
  private static String literal(Path file) {
    return DIALECT.string(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }
}
