package dev.lockstep.platforms.jdbc;

import dev.lockstep.model.Names;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Drivers;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** Any other database, through a driver that the user brings. Its rows are always streamed. */
public final class JdbcEngine implements Engine {
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          "oracle", "com.oracle.database.jdbc:ojdbc11",
          "sqlserver", "com.microsoft.sqlserver:mssql-jdbc",
          "db2", "com.ibm.db2:jcc",
          "h2", "com.h2database:h2",
          "sqlite", "org.xerial:sqlite-jdbc");
  private static final int ORACLE_WRONG_PASSWORD = 1017;
  private static final int ORACLE_LOCKED = 28000;
  private static final int SQL_SERVER_LOGIN_FAILED = 18456;
  private static final int SQL_SERVER_LOCKED = 18486;

  private final String name;
  private final Vendor vendor;
  private final List<Known> known;

  /** Before the server has said what it is. */
  public JdbcEngine() {
    this("jdbc", new Vendor(Syntax.STANDARD), List.of());
  }

  private JdbcEngine(String name, Vendor vendor, List<Known> known) {
    this.name = name;
    this.vendor = vendor;
    this.known = known;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:");
  }

  /** That one is a slip for jdbc:postgresql:, and no jar would help. */
  @Override
  public boolean serves(String url) {
    return Engine.super.serves(url) && !url.startsWith("jdbc:postgres:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    String url = config.login().url();
    String scheme = url.replaceFirst("(?s)jdbc:(\\w*).*", "$1");
    Properties properties = config.login().properties();
    // Either would create the database that a mistyped path names.
    if (scheme.equals("sqlite")) {
      properties.setProperty("open_mode", Sqlite.OPEN_READ_ONLY);
    } else if (scheme.equals("h2") && !Names.fold(url).contains(";ifexists=")) {
      properties.setProperty("IFEXISTS", "TRUE");
    }
    return Drivers.connect(
        ARTIFACTS.containsKey(scheme)
            ? "the jar of " + ARTIFACTS.get(scheme) + " from Maven Central"
            : "its vendor's JDBC jar",
        url,
        properties);
  }

  @Override
  public Engine identify(Session session) throws SQLException {
    String product = Names.fold(session.connection().getMetaData().getDatabaseProductName());
    Syntax syntax = Syntax.of(session);
    Vendor found = vendor(product, syntax);
    return new JdbcEngine(product, found, syntax.writable(session, found.known()));
  }

  private static Vendor vendor(String product, Syntax syntax) {
    if (product.startsWith("db2")) {
      return new Db2(syntax);
    }
    return switch (product) {
      case "oracle" -> new Oracle(syntax);
      case "microsoft sql server" -> new SqlServer(syntax);
      case "sqlite" -> new Sqlite(syntax);
      default -> new Vendor(syntax);
    };
  }

  /** To some drivers read-only is only a hint, so every transaction is rolled back too. */
  @Override
  public void setUp(Session session) throws SQLException {
    Connection connection = session.connection();
    try {
      connection.setReadOnly(true);
    } catch (SQLException e) {
      // The driver has no such mode, as the doctor says.
    }
    if (connection.getMetaData().supportsTransactions()) {
      connection.setAutoCommit(false);
    }
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    DatabaseMetaData server = session.connection().getMetaData();
    List<String> facts = new ArrayList<>(Engine.super.facts(session));
    facts.add("driver: " + server.getDriverName() + " " + server.getDriverVersion());
    facts.add(
        session.connection().isReadOnly()
            ? "rights: the driver reports a read-only connection"
            : "rights: the driver has no read-only mode, so use a login that cannot write");
    facts.addAll(vendor.facts());
    return facts;
  }

  /** The driver is the user's, whichever the server. */
  @Override
  public boolean testedOnAServer() {
    return false;
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    return known;
  }

  @Override
  public Catalog catalog() {
    return new JdbcCatalog(vendor);
  }

  @Override
  public Dialect dialect() {
    return vendor;
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.empty();
  }

  @Override
  public int fetchRows() {
    return 512;
  }

  @Override
  public void beginScan(Session session) throws SQLException {
    vendor.beginScan(session);
  }

  @Override
  public void end(Session session) throws SQLException {
    rollBack(session.connection());
  }

  private static void rollBack(Connection connection) throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
    }
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    List<ValueReader> readers = columns.stream().map(vendor::reader).toList();
    session.query(
        sql,
        result -> {
          for (int i = 0; i < readers.size(); i++) {
            readers.get(i).read(result, i + 1, row.cell(i));
          }
          onRow.run();
        });
  }

  /** Some drivers do nothing to abort a connection; and to close one may wait for its query. */
  @Override
  public void cancel(Session session) throws SQLException {
    // Taken now, since the session gives it out no more once it is aborted.
    Connection connection = session.connection();
    try {
      Engine.super.cancel(session);
    } finally {
      Threads.named("close").newThread(() -> close(connection)).start();
    }
  }

  private static void close(Connection connection) {
    try (connection) {
      rollBack(connection);
    } catch (SQLException e) {
      // The driver has aborted it after all.
    }
  }

  /** Oracle and SQL Server do not give the standard's SQLSTATE. */
  @Override
  public boolean rejectsLogin(SQLException failure) {
    return Engine.super.rejectsLogin(failure)
        || Set.of(ORACLE_WRONG_PASSWORD, ORACLE_LOCKED, SQL_SERVER_LOGIN_FAILED, SQL_SERVER_LOCKED)
            .contains(failure.getErrorCode());
  }
}
