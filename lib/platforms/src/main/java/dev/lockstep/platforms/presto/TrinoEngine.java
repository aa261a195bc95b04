package dev.lockstep.platforms.presto;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Trino, which began as Presto, and is read as that is. */
public final class TrinoEngine extends PrestoEngine {
  @Override
  public String name() {
    return "trino";
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    var connection =
        (io.trino.jdbc.TrinoConnection)
            Shared.DRIVER.connect(config.login().url(), properties(config.login()));
    connection.setTimeZoneId("UTC");
    return announced(connection, config.login());
  }

  @Override
  public void setUp(Session session) {
    session.watchCpu((statement, cpu) ->
        statement
            .unwrap(io.trino.jdbc.TrinoStatement.class)
            .setProgressMonitor(stats -> cpu.accept(stats.getCpuTimeMillis())));
  }

  @Override
  public Dialect dialect() {
    return new TrinoDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new TrinoHashDialect());
  }

  @Override
  public Streaming streaming() {
    return Streaming.FORBID;
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    Dialect dialect = dialect();
    return PrestoKnown.with(
        dialect,
        Known.cast(dialect, "timestamp(3)", Family.TIMESTAMP, Known.MILLISECONDS),
        Known.cast(dialect, "timestamp(6)", Family.TIMESTAMP, Known.MICROSECONDS),
        Known.cast(dialect, "timestamp(9)", Family.TIMESTAMP, Known.NANOSECONDS),
        Known.cast(dialect, "timestamp(6) with time zone", Family.INSTANT, Known.INSTANTS),
        Known.cast(dialect, "time(6)", Family.TIME, Known.TIMES));
  }

  @Override
  void nameFieldsInJson(Session session) {}

  /** The driver is slow to load. */
  private static final class Shared {
    static final java.sql.Driver DRIVER = new io.trino.jdbc.TrinoDriver();
  }
}
