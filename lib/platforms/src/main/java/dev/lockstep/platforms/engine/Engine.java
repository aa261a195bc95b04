package dev.lockstep.platforms.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.repair.RepairDialect;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Lockstep needs to know of one kind of database. */
public interface Engine {
  /** The SQLSTATE of a wrong password. */
  String LOGIN_REJECTED = "28000";

  /** One of the {@link #facts} of an engine that has no empty text. */
  String EMPTY_IS_NULL =
      "empty text: it is stored as NULL here, and so differs from '' on the other side, unless the"
          + " rule empty_is_null is set";

  String name();

  /** The JDBC URL prefixes that it serves. */
  List<String> schemes();

  default boolean serves(String url) {
    return schemes().stream().anyMatch(url::startsWith);
  }

  /** Opens a connection. With {@link #setUp}, it cannot write, and sees zoned times in UTC. */
  Connection connect(PlatformConfig config) throws SQLException;

  /** The engine, or the mode of one, that the first connection shows the server to be. */
  default Engine identify(Session session) throws SQLException {
    return this;
  }

  /** Is called for each new connection, on the identified engine. */
  default void setUp(Session session) throws SQLException {}

  /** Its version, its modes and the login's rights, a line each, for the doctor. */
  default List<String> facts(Session session) throws SQLException {
    DatabaseMetaData server = session.connection().getMetaData();
    return List.of(
        "version: " + server.getDatabaseProductName() + " " + server.getDatabaseProductVersion());
  }

  /** Whether the conformance suite runs on a real server of this engine. */
  default boolean testedOnAServer() {
    return true;
  }

  /** Values of each of its types, with which a platform proves itself. Integers come first. */
  List<Known> known(PlatformConfig config);

  /** Columns of one sort are read and hashed alike, so if one's known values fail, all do. */
  default String sort(Column column) {
    return column.family() + (column.charset() == null ? "" : " with a charset");
  }

  /**
   * Whether a text column keeps any byte as it is, and so may hold text in a charset unknown to the
   * engine. Given a {@link Column#charset}, it is read and hashed as those bytes.
   */
  default boolean takesAnyByte(Column column) {
    return false;
  }

  Catalog catalog();

  Dialect dialect();

  /** Empty for an engine whose rows can only be streamed. */
  Optional<HashDialect> hashDialect();

  /** Empty where no SQL can change the rows. */
  default Optional<RepairDialect> repairDialect() {
    return Optional.of(new RepairDialect(dialect()));
  }

  /** How many rows to ask for at a time. */
  default int fetchRows() {
    return 64;
  }

  /**
   * What suits the engine, where the config does not say. A row store sends rows more cheaply than
   * it hashes them.
   */
  default Streaming streaming() {
    return Streaming.ALLOW;
  }

  /** Prepares a connection to read a table's rows. */
  default void beginScan(Session session) throws SQLException {}

  /** Makes a session forget what it has cached of a table that it is about to read. */
  default void refresh(Session session, TableName table) throws SQLException {}

  /** Empty where connections cannot share a snapshot. */
  default Optional<Splitter> splitter() {
    return Optional.empty();
  }

  /** Leaves a connection idle, holding no snapshot or lock. */
  default void end(Session session) throws SQLException {}

  /**
   * Runs a query whose select list is {@link Dialect#select} of these columns, and passes on each
   * row.
   */
  default void stream(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    session.query(
        sql,
        result -> {
          for (int i = 0; i < columns.size(); i++) {
            CellWriter cell = row.cell(i);
            byte[] value =
                columns.get(i).family() == Family.BINARY || columns.get(i).charset() != null
                    ? bytes(result, i + 1)
                    : utf8(result.getString(i + 1));
            if (value == null) {
              cell.absent();
            } else {
              cell.text(value, 0, value.length);
            }
          }
          onRow.run();
        });
  }

  default byte @Nullable [] bytes(ResultSet row, int column) throws SQLException {
    return row.getBytes(column);
  }

  /** As {@link #stream}, for a query that sends all the rows of a stored table or of its slices. */
  default void export(Session session, String sql, List<Column> columns, Row row, Runnable onRow)
      throws SQLException {
    stream(session, sql, columns, row, onRow);
  }

  /** Stops the session's query on the server. Called from another thread. */
  default void cancel(Session session) throws SQLException {
    session.cancelStatement();
  }

  /** Whether a failure to connect counts towards locking the account. */
  default boolean rejectsLogin(SQLException failure) {
    return requireNonNullElse(failure.getSQLState(), "").startsWith("28");
  }

  /** Whether trying again may help. */
  default boolean passing(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("08") || state.startsWith("40");
  }

  private static byte @Nullable [] utf8(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  default boolean mayHoldNanoseconds() {
    return true;
  }
}
