package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.InProcess;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.RepairDialect;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A DuckDB database file. */
public class DuckdbEngine implements InProcess {
  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public List<String> schemes() {
    return List.of(Duckdb.SCHEME);
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    return Duckdb.readOnly(config.login().url());
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.of(new DuckdbRepairDialect());
  }

  @Override
  public Catalog catalog() {
    return new DuckdbCatalog();
  }

  @Override
  public Dialect dialect() {
    return new DuckdbDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new DuckdbHashDialect());
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    Dialect dialect = dialect();
    return List.of(
        Known.cast(dialect, "integer", Family.EXACT, Known.INTEGERS),
        Known.cast(dialect, "boolean", Family.EXACT, Known.BOOLEANS),
        Known.cast(dialect, "bigint", Family.EXACT, Known.BIGINTS),
        Known.cast(dialect, "hugeint", Family.EXACT, List.of("9".repeat(38), "9".repeat(38), "-1")),
        Known.cast(dialect, "decimal(12,2)", Family.EXACT, Known.DECIMALS),
        Known.cast(dialect, "decimal(3,3)", Family.EXACT, List.of("-0.5", "0", "0.001")),
        Known.cast(dialect, "decimal(38,20)", Family.EXACT, Known.LONG_DECIMALS),
        Known.cast(dialect, "double", Family.DOUBLE, Known.DOUBLES),
        Known.cast(dialect, "double", Family.DOUBLE, Known.NOT_FINITE),
        Known.cast(dialect, "float", Family.SINGLE, Known.SINGLES),
        Known.cast(dialect, "varchar", Family.TEXT, Known.UNICODE_OR_EMPTY),
        Known.cast(dialect, "uuid", Family.UUID, Known.UUIDS),
        Known.cast(dialect, "date", Family.DATE, Known.DATES),
        Known.cast(dialect, "timestamp", Family.TIMESTAMP, Known.MICROSECONDS),
        Known.cast(
            dialect,
            "timestamp_ns",
            Family.TIMESTAMP,
            List.of("1969-12-31 23:59:59.000001", "2025-03-09 02:30:00.123456789")),
        Known.cast(dialect, "timestamp with time zone", Family.INSTANT, Known.INSTANTS),
        Known.cast(dialect, "time", Family.TIME, Known.TIMES),
        Known.of("blob", Family.BINARY, Known.BYTES, value -> "unhex('" + value + "')"),
        Known.cast(dialect, "json", Family.JSON, Known.JSON));
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    var decoder = new DuckdbRowDecoder(columns);
    session.query(
        sql,
        result -> {
          decoder.decode(result, row);
          onRow.run();
        });
  }

  /** A writer holds the file's lock only for a while. */
  @Override
  public boolean passing(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("Could not set lock on file");
  }
}
