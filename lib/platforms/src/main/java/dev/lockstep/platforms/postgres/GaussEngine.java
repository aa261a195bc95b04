package dev.lockstep.platforms.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Drivers;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** GaussDB(DWS) and openGauss, through their own drivers or PostgreSQL's. */
public final class GaussEngine extends MppEngine {
  private static final String DWS = "jdbc:gaussdb:";
  private static final String OPEN = "jdbc:opengauss:";
  private static final String CONVERSION_SHIPS =
      """
      select p.proname from pg_catalog.pg_proc p
      where p.proname = 'convert_to' and (p.provolatile = 'i' or p.proshippable)\
      """;

  private final String name;
  private final GaussMode mode;

  /** Before the server has said what it is. */
  public GaussEngine() {
    this("gaussdb", Encoding.UTF8, new GaussMode("unknown", false, List.of()));
  }

  private GaussEngine(String name, Encoding encoding, GaussMode mode) {
    super(encoding);
    this.name = name;
    this.mode = mode;
  }

  static GaussEngine of(Session session, Banner server) throws SQLException {
    return new GaussEngine(
        server.says("openGauss") ? "opengauss" : "gaussdb",
        server.encoding(),
        GaussMode.of(session));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> schemes() {
    return List.of(DWS, OPEN);
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    String url = config.login().url();
    if (!serves(url)) {
      return super.connect(config);
    }
    Properties properties = properties(config);
    properties.setProperty("loggerLevel", "OFF");
    return url.startsWith(DWS)
        ? Drivers.connect(
            "com.huawei.gauss200.jdbc.Driver",
            "gsjdbc200.jar, or the jar of com.huaweicloud.dws:huaweicloud-dws-jdbc:8.3.1.200-200"
                + " from Maven Central,",
            url,
            properties)
        : Drivers.connect(
            "org.opengauss.Driver",
            "the jar of org.opengauss:opengauss-jdbc:6.0.2-og from Maven Central",
            url,
            properties);
  }

  /** Vendors that build on openGauss put their own names in its version. */
  @Override
  public Engine identify(Session session) throws SQLException {
    return of(session, Banner.of(session));
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    List<String> facts = new ArrayList<>(super.facts(session));
    facts.addAll(mode.facts());
    if (session.first(CONVERSION_SHIPS).isEmpty()) {
      facts.add(
          "shipping: convert_to does not ship to data nodes, so on a cluster, text that is hashed"
              + " in "
              + Stream.of(UTF_8.name(), Column.GB18030)
                  .filter(it -> !encoding.stores(it))
                  .collect(joining(" or "))
              + " is hashed by the coordinator");
    }
    return facts;
  }

  /** Not every login may read pg_roles here. */
  @Override
  String rights() {
    return "select current_user || case when has_database_privilege(current_database(), 'create')"
        + " then ' may create schemas, which is more than is needed' else ' may not create"
        + " schemas' end";
  }

  /** In ORA mode no literal is empty text, but a CHAR of blanks is that. */
  @Override
  public List<Known> known(PlatformConfig config) {
    Dialect dialect = dialect();
    List<String> texts =
        encoding.texts().stream().filter(text -> !(text.isEmpty() && mode.emptyIsNull())).toList();
    List<Known> known = new ArrayList<>(PostgresKnown.all(dialect, texts));
    known.add(Known.cast(dialect, "character(5)", Family.CHAR, List.of(" ", "a")));
    known.add(Known.cast(dialect, "timestamp(0) without time zone", Family.TIMESTAMP, Known.DATES));
    Stream.of(GaussType.values()).forEach(type -> known.add(type.known(dialect, texts)));
    return known;
  }

  /** A server that lacks one of its own types can still compare the rest of that family. */
  @Override
  public String sort(Column column) {
    return GaussType.named(column.type()).map(GaussType::name).orElseGet(() -> super.sort(column));
  }

  @Override
  public Catalog catalog() {
    return new GaussCatalog();
  }

  @Override
  public Dialect dialect() {
    return new GaussDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new GaussHashDialect(dialect(), encoding, mode));
  }

  @Override
  public int fetchRows() {
    return 1024;
  }

  @Override
  public void beginScan(Session session) throws SQLException {
    session.execute(SETTINGS + mode.settings(dialect()));
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    var decoder = new GaussRowDecoder(columns);
    session.query(
        sql,
        result -> {
          decoder.decode(result, row);
          onRow.run();
        });
  }

  @Override
  public void cancel(Session session) throws SQLException {
    session.cancelStatement();
  }
}
