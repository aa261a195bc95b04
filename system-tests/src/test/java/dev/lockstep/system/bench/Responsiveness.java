package dev.lockstep.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How soon small checks are answered, how many a second, and what a run puts on Kafka. */
final class Responsiveness {
  private static final Both<String> PAIR = Ratios.POSTGRES;
  private static final int SAMPLES = 300;

  private Responsiveness() {}

  static void run(Rig rig, long rows) {
    Shape huge = Shape.orders("huge", rows);
    Shape daily = Shape.orders("daily", 365_000);
    List<Shape> small =
        IntStream.range(0, (int) (rows / 500)).mapToObj(i -> Shape.orders("t" + i, 1000)).toList();
    List<Shape> all = Stream.concat(Stream.of(huge, daily), small.stream()).toList();
    for (String platform : List.of(PAIR.source(), PAIR.target())) {
      rig.load(platform, all);
      rig.platform(platform).execute("create index on daily (order_date)");
    }
    System.out.println("\n| Case | Result |\n|---|--:|");
    Runnable diff =
        () ->
            assertThat(rig.diff(PAIR, "", List.of("t0")))
                .extracting(Verdict::summary)
                .containsExactly("1,000 rows equal");
    diff.run();
    print("diff of two 1,000-row tables", "%.2f s", rig.time(PAIR, diff).wall());

    init(rig, all.size());

    List<String> checks =
        all.stream()
            .map(table ->
                Up.check(
                    PAIR, table.name(), table.equals(daily) ? "slice: {column: order_date}" : ""))
            .toList();
    try (var services = new Services(rig, List.of(PAIR.source(), PAIR.target()), checks, "")) {
      burst(services, small, "first night");
      burst(services, small, "second night");
      latency(services);
      print(
          "Kafka traffic, green, " + Words.number(rows) + " rows",
          "%.0f KB",
          services.traffic(() -> services.run(PAIR, List.of("huge"), "x")) / 1e3);
      print(
          "Kafka traffic, green, 1,000 rows",
          "%.1f KB",
          services.traffic(() -> services.run(PAIR, List.of("t0"), "x")) / 1e3);
    }
    rig.drop(List.of(PAIR.source(), PAIR.target()), all);
  }

  private static void init(Rig rig, int tables) {
    Runnable init =
        () -> {
          Child process =
              Product.launch(
                  rig.folder,
                  "",
                  List.of(
                      "init",
                      "--source",
                      rig.platform(PAIR.source()).url(),
                      "--target",
                      rig.platform(PAIR.target()).url(),
                      "--out",
                      System.nanoTime() + ".yaml"));
          assertThat(process.exitStatus()).as(process::output).isZero();
          assertThat(process.output()).contains(Words.count(tables, "check"));
        };
    init.run();
    print(
        "init of two schemas of " + Words.count(tables, "table"),
        "%.1f s",
        rig.time(PAIR, init).wall());
  }

  /** The huge table is announced first, and must hold up no other. */
  private static void burst(Services services, List<Shape> small, String night) {
    long start = System.nanoTime();
    for (String table :
        Stream.concat(Stream.of("huge"), small.stream().map(Shape::name)).toList()) {
      services.announce(PAIR.source(), table, night);
      services.announce(PAIR.target(), table, night);
    }
    List<String> verdicts = new ArrayList<>();
    services.await(small.size() + 1, verdicts::add);
    double seconds = (System.nanoTime() - start) / 1e9;
    List<Verdict> read = verdicts.stream().map(text -> Json.read(text, Verdict.class)).toList();
    assertThat(read)
        .allMatch(verdict -> verdict.status() == Status.GREEN)
        .extracting(Verdict::check)
        .doesNotHaveDuplicates();
    print(
        Words.number(small.size()) + " checks and a huge one at once, " + night,
        "%.0f verdicts a second",
        read.size() / seconds);
    print(
        "of those, answered while the huge one ran",
        "%.0f",
        (double) read.stream().takeWhile(verdict -> !verdict.check().equals("huge")).count());
  }

  private static void latency(Services services) {
    double[] millis = new double[SAMPLES];
    for (int i = -50; i < SAMPLES; i++) {
      String day = LocalDate.of(2026, 2, 25).plusDays(i).toString();
      services.announce(PAIR.source(), "daily", day);
      Threads.sleep(Duration.ofMillis(150));
      long start = System.nanoTime();
      services.announce(PAIR.target(), "daily", day);
      services.await(
          1, verdict -> assertThat(verdict).contains("\"summary\":\"1,000 rows equal\""));
      millis[Math.max(0, i)] = (System.nanoTime() - start) / 1e6;
    }
    print("Second event to verdict, 1,000-row slice, p50", "%.0f ms", Cost.percentile(millis, 50));
    print("p99", "%.0f ms", Cost.percentile(millis, 99));
  }

  private static void print(String name, String format, double value) {
    System.out.printf(Locale.ROOT, "| %s | " + format + " |%n", name, value);
  }
}
