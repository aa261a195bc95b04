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
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * Presto. It has no read-only sessions, but a query there cannot write, and only queries are sent.
 */
public final class PrestoEngine implements Engine {
  @Override
  public String name() {
    return "presto";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:presto:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    Login login = config.login();
    Properties properties = login.properties();
    if (login.user() == null && !login.url().matches(".*[?&]user=.*")) {
      properties.setProperty("user", "lockstep");
    }
    var connection = (PrestoConnection) Shared.DRIVER.connect(login.url(), properties);
    // In any other zone, Presto moves zoneless timestamps.
    connection.setTimeZoneId("UTC");
    connection.setClientInfo("ApplicationName", "lockstep");
    return connection;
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

  /**
   * Without the setting, a row becomes a JSON array. It is sent only where needed, as old servers
   * refuse it.
   */
  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    if (columns.stream().anyMatch(column -> column.type().contains("row("))) {
      session
          .connection()
          .unwrap(PrestoConnection.class)
          .setSessionProperty("field_names_in_json_cast_enabled", "true");
    }
    Engine.super.stream(session, sql, columns, row, onRow);
  }

  /** The driver owns an HTTP client, and is slow to load: one is made, when first needed. */
  private static final class Shared {
    static final java.sql.Driver DRIVER = new PrestoDriver();
  }
}
