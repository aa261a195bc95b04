package dev.lockstep.platforms.engine;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Opens a platform's connections. Servers lock an account after a few wrong passwords, so logins go
 * one at a time, and the first that is rejected is the last.
 */
final class Logins {
  private final PlatformConfig config;
  private volatile Engine engine;
  private volatile boolean identified;
  private @Nullable Problem suspension;

  Logins(Engine engine, PlatformConfig config) {
    this.engine = engine;
    this.config = config;
  }

  /** Until the first login, the one that the URL stands for. */
  Engine engine() {
    return engine;
  }

  boolean identified() {
    return identified;
  }

  synchronized Session open() throws SQLException {
    if (suspension != null) {
      throw suspension;
    }
    if (engine instanceof InProcess local) {
      identified = true;
      return new Session(() -> local.connect(config), local.fetchRows());
    }
    Connection connection;
    try {
      connection = Kerberos.as(config, () -> engine.connect(config));
    } catch (SQLException e) {
      if (engine.rejectsLogin(e)) {
        suspension =
            new Problem(
                "cannot connect to "
                    + config.name()
                    + ", which rejected the login; so that the account is not locked, it is not"
                    + " tried again until Lockstep restarts",
                config.login().scrub(String.valueOf(e.getMessage())));
        throw suspension;
      }
      throw e;
    }
    try {
      var session = new Session(connection, engine.fetchRows());
      if (!identified) {
        engine = engine.identify(session);
        identified = true;
      }
      engine.setUp(session);
      return session;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }
}
