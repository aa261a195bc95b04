package dev.lockstep.platforms.engine;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletionException;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;

/**
 * Logs in from a keytab. Each connection gets a fresh ticket, so none is ever used past its end.
 */
final class Kerberos {
  private Kerberos() {}

  /** Opens a connection. */
  interface Connecting {
    Connection connect() throws SQLException;
  }

  /** Connects as the config's Kerberos principal, if it has a keytab. */
  static Connection as(PlatformConfig config, Connecting work) throws SQLException {
    Path keytab = config.keytab();
    if (keytab == null) {
      return work.connect();
    }
    String principal = config.login().user();
    if (principal == null || !Files.isReadable(keytab)) {
      throw new Problem(
          config.name()
              + (principal == null
                  ? " has a keytab, and so needs its principal as the user"
                  : " has a keytab that cannot be read: " + keytab));
    }
    try {
      var login = new LoginContext("lockstep", null, null, new FromKeytab(principal, keytab));
      login.login();
      return Subject.callAs(login.getSubject(), work::connect);
    } catch (LoginException e) {
      boolean unreachable = e.getCause() instanceof IOException;
      throw new SQLException(
          "Kerberos gave no ticket for " + principal + ": " + e.getMessage(),
          unreachable ? "08001" : Engine.LOGIN_REJECTED,
          e);
    } catch (CompletionException e) {
      if (e.getCause() instanceof SQLException refused) {
        throw refused;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : e;
    }
  }

  private static final class FromKeytab extends Configuration {
    private final Map<String, String> options;

    FromKeytab(String principal, Path keytab) {
      options =
          Map.of(
              "principal",
              principal,
              "keyTab",
              keytab.toString(),
              "useKeyTab",
              "true",
              "doNotPrompt",
              "true",
              "refreshKrb5Config",
              "true");
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
      return new AppConfigurationEntry[] {
        new AppConfigurationEntry(
            "com.sun.security.auth.module.Krb5LoginModule",
            AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
            options)
      };
    }
  }
}
