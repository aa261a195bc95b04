package dev.lockstep.platforms.presto;

import com.facebook.presto.jdbc.PrestoConnection;
import com.facebook.presto.jdbc.PrestoDriver;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.RepairDialect;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * Presto. It has no read-only sessions, but a query there cannot write, and only queries are sent.
 */
public class PrestoEngine implements Engine {
  @Override
  public String name() {
    return "presto";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:" + name() + ":");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    var connection =
        (PrestoConnection) Shared.DRIVER.connect(config.login().url(), properties(config.login()));
    // In any other zone, Presto moves zoneless timestamps.
    connection.setTimeZoneId("UTC");
    return announced(connection, config.login());
  }

  @Override
  public void setUp(Session session) {
    session.watchCpu((statement, cpu) ->
        statement
            .unwrap(com.facebook.presto.jdbc.PrestoStatement.class)
            .setProgressMonitor(stats -> cpu.accept(stats.getCpuTimeMillis())));
  }

  static Properties properties(Login login) {
    Properties properties = login.properties();
    if (login.user() == null && !login.url().matches(".*[?&]user=.*")) {
      properties.setProperty("user", "lockstep");
    }
    return properties;
  }

  /** To connect sends nothing, so a password is tried here, where a rejection is heeded. */
  static Connection announced(Connection connection, Login login) throws SQLException {
    connection.setClientInfo("ApplicationName", "lockstep");
    if (login.password() != null || login.url().matches(".*[?&]password=.*")) {
      try (Statement statement = connection.createStatement()) {
        statement.executeQuery("select 1").next();
      }
    }
    return connection;
  }

  /** The driver gives no state or code for it. */
  @Override
  public boolean rejectsLogin(SQLException failure) {
    return org.apache.commons.lang3.exception.ExceptionUtils.stream(failure)
        .anyMatch(cause -> String.valueOf(cause.getMessage()).startsWith("Authentication failed"));
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.of(new PrestoRepairDialect(dialect()));
  }

  @Override
  public Catalog catalog() {
    return new PrestoCatalog();
  }

  @Override
  public Dialect dialect() {
    return new PrestoDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new PrestoHashDialect());
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    return PrestoKnown.with(
        dialect(),
        Known.cast(dialect(), "timestamp", Family.TIMESTAMP, Known.MILLISECONDS),
        Known.of(
            "timestamp with time zone",
            Family.INSTANT,
            Known.INSTANTS,
            value -> "timestamp '" + value + " UTC'"),
        Known.cast(dialect(), "time", Family.TIME, Known.TIMES));
  }

  @Override
  public Streaming streaming() {
    return Streaming.AVOID;
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    if (columns.stream().anyMatch(column -> column.type().contains("row("))) {
      nameFieldsInJson(session);
    }
    Engine.super.stream(session, sql, columns, row, onRow);
  }

  /**
   * Without this, a row becomes a JSON array. It is sent only where needed, as old servers refuse
   * it.
   */
  void nameFieldsInJson(Session session) throws SQLException {
    session
        .connection()
        .unwrap(PrestoConnection.class)
        .setSessionProperty("field_names_in_json_cast_enabled", "true");
  }

  /** The driver owns an HTTP client, and is slow to load: one is made, when first needed. */
  private static final class Shared {
    static final java.sql.Driver DRIVER = new PrestoDriver();
  }
}
