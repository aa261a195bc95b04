package dev.lockstep.platforms.mysql;

import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.BulkSockets;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** MySQL and MariaDB, both through MariaDB's driver. */
public final class MysqlEngine implements Engine {
  private static final int TOO_MANY_CONNECTIONS = 1040;
  private static final Pattern ABOUT_TLS =
      Pattern.compile(
          "(?i)[?&](sslMode|useSsl|trustServerCertificate|disableSslHostnameVerification)\\b");

  /**
   * Of the SQL mode, on which a filter may rely, only the flags that make empty text NULL give way,
   * to one that does nothing.
   */
  static final String KEEPS_EMPTY_TEXT =
      "replace(replace(@@sql_mode, 'ORACLE', 'NO_DIR_IN_CREATE'), 'EMPTY_STRING_IS_NULL',"
          + " 'NO_DIR_IN_CREATE')";

  /** A server-wide select limit would cut a table short without an error. */
  private static final String SETTINGS =
      "set time_zone = '+00:00', sql_select_limit = 18446744073709551615, net_write_timeout = 3600,"
          + " sql_mode = "
          + KEEPS_EMPTY_TEXT;

  static {
    // Without SLF4J's say-so the driver prints each error on the console.
    System.setProperty("mariadb.logging.disable", "true");
  }

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:mariadb:", "jdbc:mysql:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    Login login = config.login();
    Properties properties = login.properties();
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("socketFactory", BulkSockets.class.getName());
    // The driver would demand TLS, which most servers in use lack or have no trusted certificate
    // for.
    if (!ABOUT_TLS.matcher(login.url()).find()) {
      properties.setProperty("sslMode", "disable");
    }
    properties.setProperty("connectionAttributes", "program_name:lockstep");
    Connection connection =
        Driver.connect(
            Configuration.parse(
                login.url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), properties));
    try (Statement statement = connection.createStatement()) {
      statement.execute(SETTINGS);
      statement.execute("set session transaction isolation level repeatable read, read only");
      connection.setAutoCommit(true);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  @Override
  public boolean takesAnyByte(Column column) {
    return column.type().contains(" collate latin1_");
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    List<String> facts = new ArrayList<>(Engine.super.facts(session));
    facts.add("mode: " + session.first("select @@sql_mode").orElse(""));
    // MariaDB ends a grant with the hash of the password.
    session.query(
        "show grants",
        row -> facts.add("rights: " + row.getString(1).replaceFirst("(?s) TO .*", "")));
    return facts;
  }

  @Override
  public boolean mayHoldNanoseconds() {
    return false;
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.of(new MysqlRepairDialect());
  }

  @Override
  public Catalog catalog() {
    return new MysqlCatalog();
  }

  @Override
  public Dialect dialect() {
    return new MysqlDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new MysqlHashDialect());
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    return MysqlKnown.all();
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    int count = columns.size();
    session.query(
        sql,
        result -> {
          MysqlRowDecoder.decode(result, count, row);
          onRow.run();
        });
  }

  @Override
  public void cancel(Session session) throws SQLException {
    session.connection().unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
  }

  @Override
  public boolean passing(SQLException failure) {
    return Engine.super.passing(failure) || failure.getErrorCode() == TOO_MANY_CONNECTIONS;
  }
}
