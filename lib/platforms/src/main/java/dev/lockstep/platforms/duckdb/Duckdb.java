package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/** Opens DuckDB so that it fetches nothing, and leaves nothing beside the data. */
public final class Duckdb {
  static final String SCHEME = "jdbc:duckdb:";

  /** Any other setting in the URL could undo those below. */
  private static final Pattern SETTING =
      Pattern.compile("(threads|memory_limit|temp_directory)=.+");

  /** Hard to guess, since the folder of temporary files is shared. */
  private static final String PROCESS = UUID.randomUUID().toString();

  private Duckdb() {}

  /** An empty database of its own, for queries on files. */
  public static Connection inMemory() throws SQLException {
    return open("", properties(UUID.randomUUID().toString()));
  }

  static Connection readOnly(String url) throws SQLException {
    List<String> parts = List.of(url.substring(SCHEME.length()).split(";", -1));
    Path file = Path.of(parts.get(0));
    // The driver would take some names for a service, and others for a database in memory.
    if (!Files.isRegularFile(file)) {
      throw new Problem("there is no DuckDB file '" + file + "'");
    }
    String path;
    try {
      path = file.toRealPath().toString();
    } catch (IOException e) {
      throw new SQLException(e);
    }
    Properties properties = properties(Ids.of(PROCESS, path));
    properties.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, "true");
    for (String setting : parts.subList(1, parts.size())) {
      if (!SETTING.matcher(setting).matches()) {
        throw new Problem("a DuckDB URL takes only threads, memory_limit and temp_directory");
      }
      int equals = setting.indexOf('=');
      properties.setProperty(setting.substring(0, equals), setting.substring(equals + 1));
    }
    return open(path, properties);
  }

  private static Properties properties(String instance) {
    var properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.setProperty("enable_external_file_cache", "false");
    properties.setProperty("preserve_insertion_order", "false");
    properties.setProperty(
        "temp_directory",
        Path.of(System.getProperty("java.io.tmpdir"), "lockstep-duckdb-" + instance).toString());
    properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    return properties;
  }

  private static Connection open(String path, Properties properties) throws SQLException {
    Connection connection = new DuckDBDriver().connect(SCHEME + path, properties);
    try (Statement statement = connection.createStatement()) {
      // Both follow the machine's own settings.
      statement.execute("set timezone = 'UTC'; set calendar = 'gregorian'");
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }
}
