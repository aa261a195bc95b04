package dev.lockstep.platforms.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Lockstep needs to know of one kind of database. */
public interface Engine {
  String name();

  /** The JDBC URL prefixes that it serves. */
  List<String> schemes();

  /** Opens a connection that cannot write, and that sees zoned times in UTC. */
  Connection connect(Login login) throws SQLException;

  Catalog catalog();

  Dialect dialect();

  HashDialect hashDialect();

  /**
   * What suits the engine, where the config does not say. A row store sends rows more cheaply than
   * it hashes them.
   */
  default Streaming streaming() {
    return Streaming.ALLOW;
  }

  /** Prepares a connection to read a table's rows. */
  default void beginScan(Session session) throws SQLException {}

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
                columns.get(i).family() == Family.BINARY
                    ? result.getBytes(i + 1)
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

  /** Stops the session's query on the server. Called from another thread. */
  default void cancel(Session session) throws SQLException {
    session.cancelStatement();
  }

  /** Whether trying again may help. */
  default boolean passing(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("08") || state.startsWith("40");
  }

  private static byte @Nullable [] utf8(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }
}
