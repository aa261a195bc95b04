package dev.lockstep.system.support;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.config.Streaming;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A scratch database on a real server. Tests write to it as its owner, and Lockstep reads it by
 * {@link #url}.
 */
public record Database(Server server, String name, Streaming streaming) {
  /** With the engine's own choice of where rows are hashed. */
  public Database(Server server, String name) {
    this(server, name, null);
  }

  public Database with(Streaming setting) {
    return new Database(server, name, setting);
  }

  public String url() {
    return server.readerUrl(name);
  }

  public Connection connect() throws SQLException {
    return server.connect(name);
  }

  public Database execute(String... statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql : statements) {
        statement.execute(sql);
      }
      return this;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public String queryOne(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      return row.next() ? row.getString(1) : null;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes a table. Columns are "name type" in PostgreSQL's types, and values are text or null. */
  public Database table(String table, List<String> columns, List<List<String>> rows) {
    List<String> types = types(columns);
    execute(
        "create table "
            + server.name(table)
            + " ("
            + IntStream.range(0, types.size())
                .mapToObj(i ->
                    server.name(columns.get(i).substring(0, columns.get(i).lastIndexOf(' ')))
                        + " "
                        + server.type(types.get(i)))
                .collect(joining(", "))
            + ")"
            + server.tableOptions(types));
    return rows.isEmpty()
        ? this
        : execute("insert into " + server.name(table) + " values " + values(types, rows));
  }

  /** With rows as in "1,a;2,~", where a tilde is NULL. */
  public Database table(String table, String columns, String rows) {
    return table(table, List.of(columns.split(", ")), rows(rows));
  }

  /** Likewise, as the list of an INSERT. */
  public String values(String columns, String rows) {
    return values(types(List.of(columns.split(", "))), rows(rows));
  }

  private String values(List<String> types, List<List<String>> rows) {
    return rows.stream()
        .map(row ->
            IntStream.range(0, types.size())
                .mapToObj(
                    i -> row.get(i) == null ? "null" : server.literal(types.get(i), row.get(i)))
                .collect(joining(", ", "(", ")")))
        .collect(joining(", "));
  }

  private static List<String> types(List<String> columns) {
    return columns.stream().map(column -> column.substring(column.lastIndexOf(' ') + 1)).toList();
  }

  private static List<List<String>> rows(String rows) {
    return Stream.of(rows.split(";"))
        .filter(row -> !row.isEmpty())
        .map(row ->
            Stream.of(row.split(",", -1)).map(value -> value.equals("~") ? null : value).toList())
        .toList();
  }
}
