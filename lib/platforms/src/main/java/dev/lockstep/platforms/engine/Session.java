package dev.lockstep.platforms.engine;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One connection, used by one thread at a time and cancelled from any. */
public final class Session {

  /** Receives the current row of a result. */
  public interface RowHandler {
    void accept(ResultSet row) throws SQLException;
  }

  /** Sends a statement, and reads all of its answer. */
  public interface Sender {
    void send(String sql) throws SQLException;
  }

  /** Has an engine report a statement's CPU time, in milliseconds. */
  public interface CpuWatch {
    void watch(Statement statement, LongConsumer soFar) throws SQLException;
  }

  private interface Execution {
    ResultSet run() throws SQLException;
  }

  /** Makes the connection. */
  interface Connector {
    Connection connect() throws SQLException;
  }

  private static final int PING_SECONDS = 5;

  private final Connector connector;
  private final int fetchRows;
  private volatile @Nullable Statement running;
  private volatile boolean dropped;
  private @Nullable Connection connection;
  private @Nullable Supervision supervision;
  private @Nullable CpuWatch cpuWatch;

  Session(Connection connection, int fetchRows) {
    this(() -> connection, fetchRows);
    this.connection = connection;
  }

  /** It connects when that is first needed. */
  Session(Connector connector, int fetchRows) {
    this.connector = connector;
    this.fetchRows = fetchRows;
  }

  public synchronized Connection connection() throws SQLException {
    checkWanted();
    if (connection == null) {
      connection = connector.connect();
    }
    return connection;
  }

  /** Throws if the work was cancelled. Long work that runs no query must ask. */
  public void checkWanted() throws SQLException {
    if (dropped) {
      throw new SQLException("it was cancelled");
    }
  }

  void supervise(Supervision next) {
    supervision = next;
  }

  public void watchCpu(CpuWatch watch) {
    cpuWatch = watch;
  }

  /** Gives a query the job's label, and holds it to the platform's time-out. */
  public void send(String sql, Sender sender) throws SQLException {
    if (supervision == null) {
      sender.send(sql);
    } else {
      supervision.send(sql, sender);
    }
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(sql);
    }
  }

  /** Runs SQL as it stands: a question mark or a brace in a name means nothing to the driver. */
  public void query(String sql, RowHandler handler) throws SQLException {
    Statement statement = connection().createStatement();
    statement.setEscapeProcessing(false);
    send(sql, labelled -> read(statement, () -> statement.executeQuery(labelled), handler));
  }

  /** Likewise, for a driver that takes its fast way only with a prepared statement. */
  public void queryPrepared(String sql, RowHandler handler) throws SQLException {
    send(
        sql,
        labelled -> {
          PreparedStatement statement = connection().prepareStatement(labelled);
          read(statement, statement::executeQuery, handler);
        });
  }

  private void read(Statement statement, Execution execution, RowHandler handler)
      throws SQLException {
    statement.setFetchSize(fetchRows);
    running = statement;
    var cpu = new AtomicLong(-1);
    if (cpuWatch != null) {
      cpuWatch.watch(statement, cpu::set);
    }
    ResultSet result = execution.run();
    while (result.next()) {
      handler.accept(result);
    }
    if (supervision != null && cpu.get() >= 0) {
      supervision.meter().addCpu(cpu.get());
    }

    // Only on success: closing reads the rest of the rows, and a failed session is dropped anyway.
    running = null;
    statement.close();
  }

  /** The first value of a query's first column that is not NULL. */
  public Optional<String> first(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    query(sql, row -> values.add(row.getString(1)));
    return values.stream().filter(Objects::nonNull).findFirst();
  }

  /** The type of a query's first column, in lower case, with the digits of a decimal. */
  public String typeOf(String sql) throws SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSetMetaData result = statement.executeQuery(sql).getMetaData();
      String type = Names.fold(result.getColumnTypeName(1));
      return type.equals("decimal")
          ? new Column.Decimal(result.getPrecision(1), result.getScale(1)).type()
          : type;
    }
  }

  /** The names of a query's columns. */
  public List<String> labels(String sql) throws SQLException {
    List<String> labels = new ArrayList<>();
    try (Statement statement = connection().createStatement()) {
      statement.setEscapeProcessing(false);
      running = statement;
      send(
          sql,
          labelled -> {
            ResultSetMetaData result = statement.executeQuery(labelled).getMetaData();
            for (int i = 1; i <= result.getColumnCount(); i++) {
              labels.add(result.getColumnLabel(i));
            }
          });
      running = null;
    }
    return labels;
  }

  boolean answers() throws SQLException {
    return connection().isValid(PING_SECONDS);
  }

  synchronized void close() throws SQLException {
    dropped = true;
    if (connection != null) {
      connection.close();
    }
  }

  /** Drops the connection without waiting for its query, where the driver can. */
  synchronized void abort() throws SQLException {
    dropped = true;
    try {
      if (connection != null) {
        connection.abort(Runnable::run);
      }
    } catch (SQLFeatureNotSupportedException e) {
      close();
    }
  }

  public void cancelStatement() throws SQLException {
    Statement statement = running;
    if (statement != null) {
      statement.cancel();
    }
  }
}
