package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Server;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The usual way to checksum a table, with no tool around it: each row as text, MD5, and a sum. */
final class Baseline {
  private Baseline() {}

  /** Runs on both sides at once, one connection each, and fails unless they agree. */
  static void run(Both<Database> sides, List<Shape> tables, String where) {
    agree(sides, tables, where, Baseline::sum);
  }

  /** Likewise, but it only counts each column's values: the least that any check must do. */
  static void scan(Both<Database> sides, List<Shape> tables, String where) {
    agree(
        sides,
        tables,
        where,
        (server, table) ->
            table.fields().stream()
                .map(field -> "count(" + field.name() + ")")
                .collect(joining(" + ")));
  }

  private static void agree(
      Both<Database> sides,
      List<Shape> tables,
      String where,
      BiFunction<Server, Shape, String> sum) {
    Both<CompletableFuture<List<String>>> sums =
        sides.map(side ->
            CompletableFuture.supplyAsync(
                () -> sums(side, tables, where, sum), task -> new Thread(task).start()));
    assertThat(sums.source().join()).isEqualTo(sums.target().join());
  }

  private static List<String> sums(
      Database side, List<Shape> tables, String where, BiFunction<Server, Shape, String> sum) {
    try (Connection connection = side.connect();
        Statement statement = connection.createStatement()) {
      if (side.server() instanceof PostgresServer) {
        statement.execute("set max_parallel_workers_per_gather = 0");
      }
      List<String> sums = new ArrayList<>();
      for (Shape table : tables) {
        ResultSet row =
            statement.executeQuery(
                "select count(*), "
                    + sum.apply(side.server(), table)
                    + " from "
                    + table.name()
                    + (where.isEmpty() ? "" : " where " + where));
        assertThat(row.next()).isTrue();
        sums.add(row.getString(1) + " " + row.getString(2));
      }
      return sums;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String sum(Server server, Shape table) {
    List<String> cells =
        table.fields().stream()
            .map(field ->
                field.nullable()
                    ? "coalesce(" + text(server, field) + ", '~')"
                    : text(server, field))
            .toList();
    if (server instanceof PostgresServer) {
      return "sum(('x' || left(md5("
          + String.join(" || '|' || ", cells)
          + "), 15))::bit(60)::bigint)";
    }
    if (server instanceof MysqlServer) {
      return "sum(cast(conv(left(md5(concat_ws('|', "
          + String.join(", ", cells)
          + ")), 15), 16, 10) as unsigned))";
    }
    String row =
        IntStream.iterate(0, from -> from < cells.size(), from -> from + 50)
            .mapToObj(from ->
                "concat("
                    + String.join(", '|', ", cells.subList(from, Math.min(cells.size(), from + 50)))
                    + ")")
            .collect(joining(" || '|' || "));
    return "sum(cast(from_base(substr(to_hex(md5(to_utf8("
        + row
        + "))), 1, 15), 16) as decimal(38, 0)))";
  }

  private static String text(Server server, Shape.Field field) {
    boolean time = field.type().equals("date") || field.type().startsWith("timestamp");
    if (server instanceof PostgresServer) {
      return time
          ? "to_char(" + field.name() + "::timestamp, 'YYYY-MM-DD HH24:MI:SS.US')"
          : field.name() + "::text";
    }
    if (server instanceof MysqlServer) {
      return field.type().equals("date")
          ? "cast(" + field.name() + " as datetime(6))"
          : field.name();
    }
    return time
        ? "date_format(cast(" + field.name() + " as timestamp), '%Y-%m-%d %H:%i:%s.%f')"
        : "cast(" + field.name() + " as varchar)";
  }
}
