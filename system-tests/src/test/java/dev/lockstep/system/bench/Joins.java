package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.DuckdbServer;
import dev.lockstep.system.support.HiveServer;
import dev.lockstep.system.support.SparkServer;
import dev.lockstep.system.support.TrinoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Times a check of two tables on one engine beside the usual hand-written one: a full outer join of
 * each row's key and MD5.
 */
final class Joins {
  /**
   * An engine's SQL.
   *
   * @param load makes the table %1$s, of the columns %2$s, from the Parquet files in %3$s
   */
  private record Lake(
      String name, Supplier<Database> database, String load, String text, String md5) {}

  private static final List<Lake> LAKES =
      List.of(
          new Lake(
              "trino",
              () -> {
                String schema = TrinoServer.INSTANCE.database().name();
                return new Database(TrinoServer.INSTANCE, "hive/" + schema)
                    .execute("create schema " + schema);
              },
              "create table %1$s (%2$s) with (format = 'PARQUET', external_location ="
                  + " 'file://%3$s')",
              "varchar",
              "md5(to_utf8(%s))"),
          new Lake(
              "spark",
              SparkServer.INSTANCE::database,
              "create table %1$s (%2$s) using parquet location 'file://%3$s'",
              "string",
              "md5(%s)"),
          new Lake(
              "hive",
              HiveServer.INSTANCE::database,
              "create external table %1$s (%2$s) stored as parquet location 'file://%3$s'",
              "string",
              "md5(%s)"),
          new Lake(
              "duckdb",
              DuckdbServer.INSTANCE::database,
              "create table %1$s as from '%3$s/*.parquet'",
              "varchar",
              "md5(%s)"));

  private static final List<String> TABLES = List.of("orders", "orders_copy");
  private static final int FILES = 4;

  private Joins() {}

  static void run(Rig rig, long rows, String only) throws IOException {
    Shape shape = Shape.orders("orders", rows);
    for (String table : TABLES) {
      writeParquet(shape, Files.createDirectories(rig.folder.resolve(table)));
    }
    System.out.println(
        "\n| Engine | Method | Seconds | Join | Times as fast |\n|---|---|--:|--:|--:|");
    for (Lake lake : LAKES) {
      if (lake.name().matches(only)) {
        time(rig, lake, shape);
      }
    }
  }

  private static void time(Rig rig, Lake lake, Shape shape) {
    Database database = rig.add(lake.name(), lake.database().get());
    String columns =
        shape.fields().stream()
            .map(field -> field.name() + " " + database.server().type(type(field)))
            .collect(joining(", "));
    TABLES.forEach(table ->
        database.execute(lake.load().formatted(table, columns, rig.folder.resolve(table))));
    Both<String> pair = Both.of(side -> lake.name());
    Runnable join = () -> assertThat(database.queryOne(join(lake, shape))).isEqualTo("0");
    Set<Method> methods = new TreeSet<>();
    Runnable diff =
        () -> {
          Verdict verdict =
              rig.diff(pair, "", List.of(TABLES.get(0), TABLES.get(1), "--key", shape.key()))
                  .get(0);
          assertThat(verdict.summary()).isEqualTo(Words.count(shape.rows(), "row") + " equal");
          methods.add(verdict.method());
        };
    join.run();
    diff.run();
    double baseline = rig.time(pair, join).wall();
    double ours = rig.time(pair, diff).wall();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %.2f | %.2f | %.2f |%n",
        database.server(),
        methods.stream().map(method -> Names.fold(method.name())).collect(joining(", ")),
        ours,
        baseline,
        baseline / ours);
  }

  private static String join(Lake lake, Shape shape) {
    String row =
        shape.fields().stream()
            .map(field ->
                (field.nullable() ? "coalesce(cast(%s as %s), '~')" : "cast(%s as %s)")
                    .formatted(field.name(), lake.text()))
            .collect(joining(", '|', ", "concat(", ")"));
    String side = "(select " + shape.key() + " as k, " + lake.md5().formatted(row) + " as h from ";
    return "select count(*) from "
        + side
        + TABLES.get(0)
        + ") a full outer join "
        + side
        + TABLES.get(1)
        + ") b on a.k = b.k where a.h is null or b.h is null or a.h <> b.h";
  }

  private static String type(Shape.Field field) {
    return field.type().replace("numeric", "decimal").replaceFirst("(var)?char.*", "text");
  }

  private static void writeParquet(Shape shape, Path folder) {
    String columns =
        shape.fields().stream()
            .map(field -> "cast(" + field.value() + " as " + type(field) + ") as " + field.name())
            .collect(joining(", "));
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      for (int file = 0; file < FILES; file++) {
        statement.execute(
            "copy (select %s from generate_series(%d, %d) numbers(i)) to '%s'"
                .formatted(
                    columns,
                    shape.rows() * file / FILES + 1,
                    shape.rows() * (file + 1) / FILES,
                    folder.resolve(file + ".parquet")));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
