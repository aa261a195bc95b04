package dev.lockstep.platforms.teradata;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/** Teradata, through the driver that the user brings. */
public final class TeradataEngine implements Engine {
  /**
   * A wrong account or user, a revoked right to log on, an expired password. The driver files them
   * under failed connections, which would be tried again.
   */
  private static final Set<Integer> LOGON_REFUSED = Set.of(3002, 3004, 3026, 3032);

  /** A restart lost the request; no utility slot is free; logons are off; no session is free. */
  private static final Set<Integer> PASSING = Set.of(2825, 2826, 2828, 2633, 3055, 8024);

  private static final String REFUSAL =
      "unless the filter or a view takes a square root, a value cannot be hashed or read whole: it"
          + " holds a NUL, or is too long for Teradata's functions (see docs/teradata.md). ";

  private final TeradataFunctions functions;

  public TeradataEngine() {
    this(TeradataFunctions.UNKNOWN);
  }

  private TeradataEngine(TeradataFunctions functions) {
    this.functions = functions;
  }

  @Override
  public String name() {
    return "teradata";
  }

  @Override
  public List<String> schemes() {
    return List.of("jdbc:teradata:");
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    return TeradataLogon.connect(config);
  }

  @Override
  public Engine identify(Session session) throws SQLException {
    return new TeradataEngine(TeradataFunctions.find(session, this::passing));
  }

  @Override
  public List<String> facts(Session session) throws SQLException {
    List<String> facts = new ArrayList<>(Engine.super.facts(session));
    session.query(
        "select user, database, case when 'a' = 'A' then 'TERA' else 'ANSI' end,"
            + " extract(timezone_hour from current_timestamp) * 60"
            + " + extract(timezone_minute from current_timestamp)",
        row -> {
          facts.add("login: " + row.getString(1).strip() + ", in " + row.getString(2).strip());
          facts.add("mode: " + row.getString(3));
          facts.add(
              "zoneless times are shown in: " + ZoneOffset.ofTotalSeconds(row.getInt(4) * 60));
        });
    facts.add("to hash rows: " + functions.md5().fact());
    facts.add("to hash text: " + functions.utf8().fact());
    facts.add(
        "compared only by streaming: clob, blob, json"
            + (functions.utf8() instanceof TeradataFunctions.Working
                    && !functions.encodesAnyCharacter()
                ? ", and text with emoji or private characters"
                : ""));
    return facts;
  }

  @Override
  public boolean testedOnAServer() {
    return false;
  }

  @Override
  public List<Known> known(PlatformConfig config) {
    return TeradataKnown.all(
        functions.encodesAnyCharacter(),
        requireNonNullElse(config.streaming(), streaming()) != Streaming.FORBID);
  }

  @Override
  public String sort(Column column) {
    return TeradataTypes.sort(column);
  }

  @Override
  public boolean takesAnyByte(Column column) {
    return TeradataTypes.isLatin(column);
  }

  @Override
  public Catalog catalog() {
    return new TeradataCatalog();
  }

  @Override
  public Dialect dialect() {
    return new TeradataDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new TeradataHashDialect(functions));
  }

  @Override
  public int fetchRows() {
    return 4096;
  }

  @Override
  public Streaming streaming() {
    return Streaming.FORBID;
  }

  @Override
  public void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    try {
      session.query(sql, decoder(columns, row, onRow));
    } catch (SQLException e) {
      throw explained(e);
    }
  }

  /**
   * With TYPE=FASTEXPORT in the URL, the driver takes a utility slot for each prepared query. So no
   * other query is prepared.
   */
  @Override
  public void export(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    try {
      session.queryPrepared(sql, decoder(columns, row, onRow));
    } catch (SQLException e) {
      throw explained(e);
    }
  }

  @Override
  public boolean rejectsLogin(SQLException failure) {
    return anyOf(
        failure, it -> Engine.super.rejectsLogin(it) || LOGON_REFUSED.contains(it.getErrorCode()));
  }

  @Override
  public boolean passing(SQLException failure) {
    return !rejectsLogin(failure)
        && anyOf(failure, it -> Engine.super.passing(it) || PASSING.contains(it.getErrorCode()));
  }

  /** The driver may put the server's error behind one of its own. */
  private static boolean anyOf(SQLException failure, Predicate<SQLException> test) {
    return StreamSupport.stream(failure.spliterator(), false)
        .anyMatch(it -> it instanceof SQLException sql && test.test(sql));
  }

  private static Session.RowHandler decoder(List<Column> columns, Row row, Runnable onRow) {
    return result -> {
      TeradataRowDecoder.decode(result, columns, row);
      onRow.run();
    };
  }

  private static SQLException explained(SQLException failure) {
    return TeradataText.refused(failure)
        ? new SQLException(
            REFUSAL + failure.getMessage(), failure.getSQLState(), failure.getErrorCode(), failure)
        : failure;
  }
}
