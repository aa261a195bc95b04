package dev.lockstep.platforms.hive;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Drivers;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.RepairDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** HiveServer2. It has no read-only sessions, so only queries are sent. */
public class HiveEngine implements Engine {
  private static final String TESTED_VERSION = "4.";
  private static final Pattern REJECTION =
      Pattern.compile("Error validating the login|HTTP Response code: 401");

  private final boolean tested;
  final String database;

  public HiveEngine() {
    this(false, "default");
  }

  HiveEngine(boolean tested, String database) {
    this.tested = tested;
    this.database = database;
  }

  @Override
  public String name() {
    return "hive";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:hive2:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    Properties properties = config.login().properties();
    if (config.keytab() != null) {
      properties.remove("user");
    }
    // The part before any ? or # holds the driver's own settings.
    String url =
        config.keytab() == null
            ? config.login().url()
            : config.login().url().replaceFirst("^[^?#]*", "$0;kerberosAuthType=fromSubject");
    return Drivers.connect(
        "org.apache.hive.jdbc.HiveDriver",
        "the standalone jar of org.apache.hive:hive-jdbc:4.1.0 from Maven Central",
        url,
        properties);
  }

  @Override
  public Engine identify(Session session) throws SQLException {
    DatabaseMetaData server = session.connection().getMetaData();
    boolean known = server.getDatabaseProductVersion().startsWith(TESTED_VERSION);
    String current = session.connection().getSchema();
    return server.getDatabaseProductName().contains("Spark")
        ? new SparkEngine(known, current)
        : new HiveEngine(known, current);
  }

  @Override
  public void setUp(Session session) throws SQLException {
    for (String setting : settings()) {
      try {
        session.execute("set " + setting);
      } catch (SQLException e) {
        // Another version may lack the setting; it then has to prove itself without.
        if (tested) {
          throw e;
        }
      }
    }
  }

  /** Hive's current user may be the one that the server runs as. */
  String user() {
    return "logged_in_user()";
  }

  /** Statistics may be stale, and must not stand in for the rows. */
  List<String> settings() {
    return List.of("hive.local.time.zone=UTC", "hive.compute.query.using.stats=false");
  }

  @Override
  public boolean testedOnAServer() {
    return tested;
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    List<String> facts = new ArrayList<>(Engine.super.facts(session));
    facts.add("mode: " + String.join(", ", settings()));
    facts.add("user: " + session.first("select " + user()).orElse(""));
    return facts;
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    Dialect dialect = dialect();
    return Stream.concat(
            Stream.of(
                Known.cast(dialect, "int", Family.EXACT, Known.INTEGERS),
                Known.of("boolean", Family.EXACT, Known.BOOLEANS, value -> "(1 = " + value + ")"),
                Known.cast(dialect, "bigint", Family.EXACT, Known.BIGINTS),
                Known.cast(dialect, "decimal(12,2)", Family.EXACT, Known.DECIMALS),
                Known.cast(dialect, "decimal(38,20)", Family.EXACT, Known.LONG_DECIMALS),
                Known.cast(dialect, "double", Family.DOUBLE, Known.DOUBLES),
                Known.cast(dialect, "double", Family.DOUBLE, Known.NOT_FINITE),
                Known.cast(dialect, "float", Family.SINGLE, Known.SINGLES),
                Known.cast(dialect, "string", Family.TEXT, Known.UNICODE_OR_EMPTY),
                Known.cast(dialect, "char(5)", Family.CHAR, Known.CHARS),
                Known.cast(dialect, "date", Family.DATE, Known.DATES),
                Known.of("binary", Family.BINARY, Known.BYTES, value -> "unhex('" + value + "')")),
            knownTimes(dialect))
        .toList();
  }

  Stream<Known> knownTimes(Dialect dialect) {
    return Stream.of(
        Known.cast(dialect, "timestamp", Family.TIMESTAMP, Known.NANOSECONDS),
        instants("timestamp with local time zone"));
  }

  static Known instants(String type) {
    return Known.of(
        type, Family.INSTANT, Known.INSTANTS, value -> "cast('" + value + " UTC' as " + type + ")");
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.of(new HiveRepairDialect(catalog()));
  }

  @Override
  public HiveCatalog catalog() {
    return new HiveCatalog(dialect(), false, database);
  }

  @Override
  public Dialect dialect() {
    return new HiveDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new HiveHashDialect());
  }

  @Override
  public Streaming streaming() {
    return Streaming.FORBID;
  }

  @Override
  public int fetchRows() {
    return 1000;
  }

  @Override
  public byte @Nullable [] bytes(ResultSet row, int column) throws SQLException {
    return (byte[]) row.getObject(column);
  }

  /** The driver gives a wrong password the state of any failure to connect. */
  @Override
  public boolean rejectsLogin(SQLException failure) {
    return Engine.super.rejectsLogin(failure)
        || REJECTION.matcher(String.valueOf(failure.getMessage())).find();
  }

  /** A failed job has the state of a lost connection, but with a code. */
  @Override
  public boolean passing(SQLException failure) {
    return Engine.super.passing(failure) && failure.getErrorCode() == 0;
  }
}
