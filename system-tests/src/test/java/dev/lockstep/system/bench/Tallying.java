package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Times each kind of rule, and a profile, beside one query for each metric and column. */
final class Tallying {
  /**
   * @param queries those that do the same by hand
   */
  private record Case(String name, List<String> options, List<String> queries) {
    static Case rule(String name, String rule, List<String> queries) {
      return new Case(name, List.of("--rule", rule), queries);
    }
  }

  private Tallying() {}

  static void run(Rig rig, long rows, String only) {
    Shape orders = Shape.orders("orders", rows).inMilliseconds();
    List<Shape> tables =
        List.of(
            orders,
            new Shape(
                "customers", 1_000_003, List.of(new Shape.Field("id", "integer", "i - 1")), "id"));
    System.out.println(
        "\n"
            + "| Engine | Rule | Alone | Added to the rows' scan | Queries | Seconds | Times as"
            + " fast, alone | Added |\n"
            + "|---|---|--:|--:|--:|--:|--:|--:|");
    rig.load("pg2", tables);
    for (Both<String> pair : List.of(Ratios.POSTGRES, Ratios.PRESTO.getFirst())) {
      if (pair.source().matches(only)) {
        List<String> others =
            Stream.of(pair.source(), pair.target()).filter(it -> !it.equals("pg2")).toList();
        others.forEach(platform -> rig.load(platform, tables));
        time(rig, pair, orders);
        rig.drop(others, tables);
      }
    }
    rig.drop(List.of("pg2"), tables);
  }

  private static List<Case> cases(Shape orders) {
    List<Shape.Field> some =
        orders.fields().stream()
            .filter(it ->
                List.of("amount", "discount", "created_at", "city", "note").contains(it.name()))
            .toList();
    String own = "select city, sum(amount * discount) as given from orders group by city";
    return List.of(
        Case.rule(
            "volume",
            "{by: status, metrics: [count, distinct(customer_id), sum(amount)]}",
            Stream.of("count(*)", "count(distinct customer_id)", "sum(amount)")
                .map(it -> "select status, " + it + " from orders group by status")
                .toList()),
        Case.rule(
            "field statistics",
            some.stream()
                .map(it -> "stats(" + it.name() + ")")
                .collect(joining(", ", "{metrics: [", ", values(city)]}")),
            Stream.concat(
                    some.stream().flatMap(Tallying::statistics),
                    Stream.of("select distinct city from orders"))
                .toList()),
        Case.rule(
            "unique",
            "{unique: [customer_id, created_at]}",
            List.of(
                "select customer_id, created_at from orders group by 1, 2 having count(*) > 1")),
        Case.rule(
            "references",
            "{references: {columns: customer_id, table: customers, to: id}}",
            List.of(
                "select customer_id, count(*) from orders o where not exists (select 1 from"
                    + " customers c where c.id = o.customer_id) group by 1")),
        Case.rule("own SQL", "{sql: '" + own + "', by: city}", List.of(own)));
  }

  private static void time(Rig rig, Both<String> pair, Shape orders) {
    Both<Database> sides = pair.map(rig::platform);
    // With metrics, as through Kafka.
    List<String> ofRows = List.of("orders", "--key", orders.key(), "--metrics");
    diff(rig, pair, ofRows, List.of());
    double rows = diff(rig, pair, ofRows, List.of());
    for (Case each : cases(orders)) {
      double baseline =
          rig.time(pair, () -> byHand(List.of(sides.source(), sides.target()), each.queries()))
              .wall();
      print(
          sides.source(),
          each.name(),
          diff(rig, pair, List.of("orders", "--depth", "rules"), each.options()),
          diff(rig, pair, ofRows, each.options()) - rows,
          each.queries().size(),
          baseline);
    }
    double checksums =
        rig.time(pair, () -> Baseline.run(sides, List.of(orders), "order_id % 100 = 0")).wall();
    print(
        sides.source(),
        "sample of 1%",
        diff(rig, pair, List.of("orders", "--key", orders.key()), List.of("--sample", "1%")),
        Double.NaN,
        1,
        checksums);
    List<String> queries =
        orders.fields().stream()
            .flatMap(field -> Stream.concat(statistics(field), shapeOf(field)))
            .toList();
    Runnable profile =
        () -> {
          Child process =
              Product.launch(rig.folder, "", List.of("profile", sides.source().url(), "orders"));
          assertThat(process.exitStatus()).as(process::output).isZero();
          assertThat(process.output())
              .contains(
                  Words.count(orders.rows(), "row") + ", 10 columns", "distinct " + orders.rows());
        };
    profile.run();
    print(
        sides.source(),
        "profile",
        rig.time(pair, profile).wall(),
        Double.NaN,
        queries.size(),
        rig.time(pair, () -> byHand(List.of(sides.source()), queries)).wall());
  }

  private static boolean isText(Shape.Field field) {
    return field.type().contains("char");
  }

  private static boolean isTime(Shape.Field field) {
    return field.type().matches("date|timestamp.*");
  }

  private static Stream<String> statistics(Shape.Field field) {
    String own =
        isText(field)
            ? "min(length(@));max(length(@));avg(length(@))"
            : "min(@);max(@)"
                + (isTime(field)
                    ? ""
                    : ";sum(@);avg(@);count(case when @ = 0 then 1 end);count(case when @ < 0 then"
                        + " 1 end)");
    return Stream.of(("count(*) - count(@);count(distinct @);" + own).split(";"))
        .map(it -> "select " + it.replace("@", field.name()) + " from orders");
  }

  /** Its commonest values, and its histogram. */
  private static Stream<String> shapeOf(Shape.Field field) {
    Stream<String> bins =
        isText(field)
            ? Stream.empty()
            : Stream.of(isTime(field) ? "extract(month from @)" : "floor(@ / 500000)");
    return Stream.concat(Stream.of("@"), bins)
        .map(it ->
            "select "
                + it.replace("@", field.name())
                + ", count(*) from orders group by 1 order by 2 desc limit 12");
  }

  private static double diff(Rig rig, Both<String> pair, List<String> first, List<String> more) {
    return rig.time(
            pair,
            () ->
                assertThat(
                        rig.diff(pair, "", Stream.concat(first.stream(), more.stream()).toList()))
                    .singleElement()
                    .satisfies(verdict ->
                        assertThat(verdict.status()).as(verdict::summary).isEqualTo(Status.GREEN)))
        .wall();
  }

  /** On all sides at once, one connection each. */
  private static void byHand(List<Database> sides, List<String> queries) {
    sides.stream()
        .map(side ->
            CompletableFuture.runAsync(
                () -> {
                  try (Connection connection = side.connect();
                      Statement statement = connection.createStatement()) {
                    for (String query : queries) {
                      ResultSet rows = statement.executeQuery(query);
                      while (rows.next()) {
                        rows.getString(1);
                      }
                    }
                  } catch (SQLException e) {
                    throw new IllegalStateException(e);
                  }
                },
                task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void print(
      Database engine, String name, double alone, double added, int queries, double baseline) {
    DoubleFunction<String> shown =
        number -> Double.isNaN(number) ? "" : String.format(Locale.ROOT, "%.2f", number);
    // An addition that is lost in the noise has no ratio.
    System.out.println(
        Stream.of(
                engine.server().toString(),
                name,
                shown.apply(alone),
                shown.apply(added),
                Integer.toString(queries),
                shown.apply(baseline),
                shown.apply(baseline / alone),
                added > 0.1 ? shown.apply(baseline / added) : "")
            .collect(joining(" | ", "| ", " |")));
  }
}
