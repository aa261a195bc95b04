package dev.lockstep.platforms.teradata;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.engine.Drivers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * Opens sessions. Their mode and their zone stay as the site has them, since both decide what a
 * view selects and how a zoneless time is shown; the SQL is right in any.
 */
final class TeradataLogon {
  private static final String DRIVER = "com.teradata.jdbc.TeraDriver";
  private static final String ARTIFACT = "the jar of com.teradata.jdbc:terajdbc from Maven Central";
  private static final Pattern CLIENT_CHARSET = Pattern.compile("(?i)[/,\\s]CLIENT_CHARSET\\s*=");
  private static final int SYNTAX_ERROR = 3706;
  private static final int UNEXPECTED_WORD = 3707;
  private static final int LONGEST_BAND_VALUE = 256;

  private TeradataLogon() {}

  static Connection connect(PlatformConfig config) throws SQLException {
    String url = config.login().url();
    if (CLIENT_CHARSET.matcher(url).find()) {
      throw new Problem(
          "the URL of "
              + config.name()
              + " has CLIENT_CHARSET, which would garble text: take it out, and state the charset"
              + " of the LATIN columns as the platform's charset, or with --charset");
    }
    Connection connection = Drivers.connect(DRIVER, ARTIFACT, url, properties(config));
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(queryBand(config.name()));
      passThrough(statement);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  /** The driver lets these override the URL. */
  private static Properties properties(PlatformConfig config) {
    boolean kerberos = config.keytab() != null;
    // The ticket names the user; given a name and a password, the driver would log in anew.
    Properties properties = kerberos ? new Properties() : config.login().properties();
    if (kerberos) {
      properties.setProperty("LOGMECH", "KRB5");
    }
    properties.setProperty("CHARSET", "UTF8");
    return properties;
  }

  /** A name cannot add pairs of its own to the band. */
  private static String queryBand(String platform) {
    String value = platform.replaceAll("[=;\\p{Cntrl}]", "_");
    String band =
        "ApplicationName=Lockstep;Platform="
            + value.substring(0, Math.min(value.length(), LONGEST_BAND_VALUE))
            + ";";
    return "set query_band = " + new TeradataDialect().string(band) + " update for session";
  }

  /** Without it, emoji and private characters all arrive as U+FFFD. */
  private static void passThrough(Statement statement) throws SQLException {
    try {
      statement.execute("set session character set unicode pass through on");
    } catch (SQLException e) {
      // A release that lacks the statement cannot store such characters either.
      if (e.getErrorCode() != SYNTAX_ERROR && e.getErrorCode() != UNEXPECTED_WORD) {
        throw e;
      }
    }
  }
}
