package dev.lockstep.platforms.presto;

import com.facebook.presto.jdbc.PrestoConnection;
import com.facebook.presto.jdbc.PrestoDriver;
import dev.lockstep.model.config.Login;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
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
  public Connection connect(Login login) throws SQLException {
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

  /** The driver owns an HTTP client, and is slow to load: one is made, when first needed. */
  private static final class Shared {
    static final java.sql.Driver DRIVER = new PrestoDriver();
  }
}
