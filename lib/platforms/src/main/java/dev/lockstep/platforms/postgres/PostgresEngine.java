package dev.lockstep.platforms.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.BulkSockets;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Splitter;
import dev.lockstep.platforms.repair.RepairDialect;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** PostgreSQL, read through binary COPY; and the base of the engines that descend from it. */
public class PostgresEngine implements Engine {
  /** The driver logs a malformed URL, password and all. Held here so that the level lasts. */
  private static final java.util.logging.Logger DRIVER_LOG =
      java.util.logging.Logger.getLogger("org.postgresql");

  /** Local to the transaction, so nothing leaks through a connection pooler. */
  static final String SETTINGS =
      """
      set local transaction isolation level repeatable read, read only;
      set local timezone = 'UTC'; set local intervalstyle = 'postgres'; set local bytea_output = 'hex';
      set local extra_float_digits = 3\
      """;

  final Encoding encoding;

  public PostgresEngine() {
    this(Encoding.UTF8);
  }

  PostgresEngine(Encoding encoding) {
    this.encoding = encoding;
  }

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:postgresql:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    DRIVER_LOG.setLevel(java.util.logging.Level.OFF);
    Properties properties = properties(config);
    properties.setProperty("socketFactory", BulkSockets.class.getName());
    return new Driver().connect(config.login().url(), properties);
  }

  /** Those that every descendant of PostgreSQL's driver takes. */
  static Properties properties(PlatformConfig config) {
    Properties properties = config.login().properties();
    properties.setProperty("ApplicationName", "lockstep");
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("loginTimeout", "30");
    return properties;
  }

  @Override
  public Engine identify(Session session) throws SQLException {
    Banner server = Banner.of(session);
    if (server.says("GaussDB|openGauss")) {
      return GaussEngine.of(session, server);
    }
    return server.says("Greenplum|Cloudberry")
        ? new GreenplumEngine(server, session.connection().getMetaData().getDatabaseMajorVersion())
        : new PostgresEngine(server.encoding());
  }

  @Override
  public void setUp(Session session) throws SQLException {
    session.connection().setAutoCommit(false);
    session.connection().setReadOnly(true);
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    return List.of(
        "version: " + Banner.of(session).version(),
        "encoding: " + encoding.name(),
        "rights: " + session.first(rights()).orElse(""));
  }

  /** A query for a sentence about the login. */
  String rights() {
    return "select current_user || case when rolsuper then ' is a superuser, which is more"
        + " than is needed' else ' is no superuser' end from pg_catalog.pg_roles"
        + " where rolname = current_user";
  }

  @Override
  public boolean mayHoldNanoseconds() {
    return false;
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.of(new PostgresRepairDialect(dialect(), testedOnAServer()));
  }

  @Override
  public Catalog catalog() {
    return new PostgresCatalog();
  }

  @Override
  public Dialect dialect() {
    return new PostgresDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new PostgresHashDialect(dialect()));
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    return PostgresKnown.all(dialect(), encoding.texts());
  }

  /**
   * With row security off, a policy that would hide rows fails the query, where it would otherwise
   * pass a part as the whole.
   */
  @Override
  public void beginScan(Session session) throws SQLException {
    session.execute(SETTINGS + "; set local row_security = off");
  }

  @Override
  public Optional<Splitter> splitter() {
    return Optional.of(new PostgresSplitter());
  }

  @Override
  public void end(Session session) throws SQLException {
    session.connection().rollback();
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    var decoder = new PostgresCopyDecoder(columns);
    session.send(
        "copy (" + sql + ") to stdout (format binary)",
        statement -> {
          CopyOut copy =
              session.connection().unwrap(PGConnection.class).getCopyAPI().copyOut(statement);
          for (byte[] message = copy.readFromCopy();
              message != null;
              message = copy.readFromCopy()) {
            if (decoder.decode(message, row)) {
              onRow.run();
            }
          }
        });
  }

  @Override
  public void cancel(Session session) throws SQLException {
    session.connection().unwrap(PGConnection.class).cancelQuery();
  }

  /** Also a server that is shutting down, starting, or out of connections. */
  @Override
  public boolean passing(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return (Engine.super.passing(failure) && !state.equals("08004"))
        || state.startsWith("57P")
        || state.equals("53300");
  }
}
