package dev.lockstep.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Up;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether a small heap holds a huge table in which every row differs, and how the time grows. */
final class Scale {
  private static final Both<String> PAIR = Ratios.POSTGRES;
  private static final String HEAP = "-Xmx512m -XX:+ExitOnOutOfMemoryError";

  private Scale() {}

  static void run(Rig rig, long rows) {
    Map<String, Long> views = Map.of("some", rows, "tenfold", 10 * rows);
    views.forEach((view, count) -> {
      String create =
          "create view \"%s\" as select n as id, n * %d as v from (select"
              + " generate_series(1::bigint, %d) as n) numbers";
      rig.platform(PAIR.source()).execute(create.formatted(view, 1, count));
      rig.platform(PAIR.target()).execute(create.formatted(view, -1, count));
    });
    System.out.printf(
        "%n| Every row differs, 512 MB heap | Seconds at %s rows | At %s | Ratio"
            + " |%n|---|--:|--:|--:|%n",
        Words.number(rows), Words.number(10 * rows));
    row("diff, streamed", views, view -> rig.diff(PAIR, HEAP, List.of(view, "--key", "id")));
    row("diff, native, no key", views, view -> rig.diff(PAIR, HEAP, List.of(view)));
    try (var services =
        new Services(
            rig,
            List.of(PAIR.source(), PAIR.target()),
            views.keySet().stream().map(view -> Up.check(PAIR, view, "key: id")).toList(),
            HEAP)) {
      row(
          "Kafka, all services in that heap",
          views,
          view -> services.run(PAIR, List.of(view), "night"));
    }
    Stream.of(PAIR.source(), PAIR.target())
        .forEach(platform -> rig.platform(platform).execute("drop view \"some\", tenfold"));
  }

  private static void row(
      String name, Map<String, Long> views, Function<String, List<Verdict>> run) {
    double[] seconds =
        Stream.of("some", "tenfold")
            .mapToDouble(view -> {
              long start = System.nanoTime();
              assertThat(run.apply(view))
                  .singleElement()
                  .satisfies(verdict -> {
                    assertThat(verdict.status()).as(verdict::summary).isEqualTo(Status.RED);
                    assertThat(verdict.rows().changed() + verdict.rows().onlySource())
                        .isEqualTo(views.get(view));
                  });
              return (System.nanoTime() - start) / 1e9;
            })
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.1f |%n",
        name,
        seconds[0],
        seconds[1],
        seconds[1] / seconds[0]);
  }
}
