package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Up;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times comparisons beside the baseline, checks their answers, and prints a row for each. */
final class Ratios {
  static final Both<String> POSTGRES = new Both<>("pg", "pg2");
  static final Both<String> MARIADB = new Both<>("mariadb", "pg2");
  static final List<Both<String>> ROW_STORES = List.of(POSTGRES, MARIADB);
  static final List<Both<String>> PRESTO =
      List.of(new Both<>("presto", "presto2"), new Both<>("presto", "pg2"));

  /**
   * What a case is held against, in seconds.
   *
   * @param scan that of the same rows, with nothing hashed
   * @param start that of a {@code diff} of the same tables which reads no row
   */
  private record Marks(Cost baseline, double scan, double start) {}

  private static final String DAY = "2026-06-15";

  private final Rig rig;
  private final List<Both<String>> pairs;
  private final List<String> platforms;
  private int nights;

  Ratios(Rig rig, List<Both<String>> pairs) {
    this.rig = rig;
    this.pairs = pairs;
    platforms =
        Stream.concat(
                Stream.of("pg2"),
                pairs.stream().flatMap(pair -> Stream.of(pair.source(), pair.target())))
            .distinct()
            .toList();
    System.out.println(
        """

        | Table | Pair | Case | Method | Seconds | Baseline | Times as fast | Floor | Database CPU |
        |---|---|---|---|--:|--:|--:|--:|--:|\
        """);
  }

  /** Equal, with few and with many changed rows, and one day of it. */
  void inDepth(Shape table) {
    Map<Shape, Long> changed = new LinkedHashMap<>();
    changed.put(table.named("few"), 100L);
    changed.put(table.named("many"), table.rows() / 100);
    changed.forEach((copy, rows) -> {
      rig.load("pg2", List.of(copy));
      rig.platform("pg2")
          .execute(
              "update "
                  + copy.name()
                  + " set amount = amount + 1 where order_id % "
                  + table.rows() / rows
                  + " = 7",
              "vacuum (freeze, analyze) " + copy.name(),
              "checkpoint");
    });
    withTables(
        List.of(table),
        pair -> {
          Marks marks = equal(pair, table.name(), List.of(table));
          diff(pair, table.name(), "diff --metrics", marks, 0, List.of(table.name(), "--metrics"));
          if (pair.target().equals("pg2")) {
            changed.forEach((copy, rows) ->
                diff(
                    pair,
                    table.name(),
                    "diff, " + Words.number(rows) + " rows changed",
                    marks,
                    rows,
                    List.of(table.name(), copy.name())));
          }
          oneDay(pair, table, 5);
        });
    rig.drop(List.of("pg2"), List.copyOf(changed.keySet()));
  }

  /** One day of a table whose days are large, with two days to warm up on and one for each run. */
  void largeDay(long rowsADay, UnaryOperator<Shape> fit) {
    int days = 2 + rig.runs;
    Shape table = fit.apply(Shape.orders("days", rowsADay * days).overDays(DAY, days));
    withTables(List.of(table), pair -> oneDay(pair, table, 2));
  }

  void equal(String label, List<Shape> tables) {
    withTables(tables, pair -> equal(pair, label, tables));
  }

  private Marks marks(Both<String> pair, List<Shape> tables, String where) {
    Both<Database> sides = pair.map(rig::platform);
    Runnable start =
        () ->
            assertThat(rig.diff(pair, "", List.of(name(tables), "--where", "1 = 0")))
                .hasSameSizeAs(tables);
    // The first call of a kind writes its ahead-of-time cache.
    start.run();
    return new Marks(
        rig.time(pair, () -> Baseline.run(sides, tables, where)),
        rig.time(pair, () -> Baseline.scan(sides, tables, where)).wall(),
        rig.time(pair, start).wall());
  }

  private static String name(List<Shape> tables) {
    return tables.size() == 1 ? tables.get(0).name() : "*";
  }

  private Marks equal(Both<String> pair, String label, List<Shape> tables) {
    Marks marks = marks(pair, tables, "");
    // Presto has no primary keys, so two of its tables need one named.
    String key = pair.target().startsWith("presto") ? tables.get(0).key() : "";
    diff(
        pair,
        label,
        "diff",
        marks,
        0,
        Stream.concat(
                Stream.of(name(tables)), key.isEmpty() ? Stream.empty() : Stream.of("--key", key))
            .toList());
    List<String> names = tables.stream().map(Shape::name).toList();
    try (var services = services(pair, names, key.isEmpty() ? "" : "key: [" + key + "]")) {
      Supplier<List<Verdict>> run = () -> services.run(pair, names, "night " + ++nights);
      assertThat(run.get()).as("the warming run").hasSameSizeAs(names);
      row(pair, label, "Kafka", marks, 0, run);
    }
    return marks;
  }

  private void oneDay(Both<String> pair, Shape table, int warmingDays) {
    String where = "order_date = date '" + DAY + "'";
    Marks marks = marks(pair, List.of(table), where);
    diff(
        pair,
        "one day of " + table.name(),
        "diff",
        marks,
        0,
        List.of(table.name(), "--where", where));
    try (var services = services(pair, List.of(table.name()), "slice: {column: order_date}")) {
      Iterator<LocalDate> days =
          Stream.iterate(LocalDate.parse(DAY), day -> day.plusDays(1)).iterator();
      Supplier<List<Verdict>> run =
          () -> services.run(pair, List.of(table.name()), days.next().toString());
      IntStream.range(0, warmingDays).forEach(warming -> assertThat(run.get()).hasSize(1));
      row(pair, "one day of " + table.name(), "Kafka", marks, 0, run);
    }
  }

  private Services services(Both<String> pair, List<String> tables, String settings) {
    return new Services(
        rig,
        List.of(pair.source(), pair.target()),
        tables.stream().map(table -> Up.check(pair, table, settings)).toList(),
        "");
  }

  private void withTables(List<Shape> tables, Consumer<Both<String>> cases) {
    platforms.forEach(platform -> rig.load(platform, tables));
    pairs.forEach(cases);
    rig.drop(platforms, tables);
  }

  private void diff(
      Both<String> pair, String table, String name, Marks marks, long changed, List<String> args) {
    row(pair, table, name, marks, changed, () -> rig.diff(pair, "", args));
  }

  private void row(
      Both<String> pair,
      String table,
      String name,
      Marks marks,
      long changed,
      Supplier<List<Verdict>> run) {
    Set<Method> methods = new TreeSet<>();
    Cost cost =
        rig.time(
            pair,
            () ->
                assertThat(run.get())
                    .isNotEmpty()
                    .allSatisfy(verdict -> {
                      assertThat(verdict.status())
                          .as(verdict::summary)
                          .isEqualTo(changed == 0 ? Status.GREEN : Status.RED);
                      long rows = verdict.rows().source();
                      assertThat(rows).isPositive();
                      assertThat(verdict.rows())
                          .isEqualTo(
                              new Verdict.RowCounts(
                                  rows, rows, rows - changed, changed, 0, 0, true));
                      assertThat(verdict.differences()).hasSize((int) Math.min(changed, 100));
                      methods.add(verdict.method());
                    }));
    System.out.printf(
        Locale.ROOT,
        "| %s | %s → %s | %s | %s | %.2f | %.2f | %.2f | %.2f | %.0f%% |%n",
        table,
        rig.platform(pair.source()).server(),
        rig.platform(pair.target()).server(),
        name,
        methods.stream().map(method -> Names.fold(method.name())).collect(joining(", ")),
        cost.wall(),
        marks.baseline().wall(),
        marks.baseline().wall() / cost.wall(),
        marks.scan() + (name.startsWith("diff") ? marks.start() : 0),
        100 * cost.cpu() / marks.baseline().cpu());
  }
}
