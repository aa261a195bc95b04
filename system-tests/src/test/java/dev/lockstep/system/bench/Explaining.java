package dev.lockstep.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** What the search for causes adds to a red {@code diff}. */
final class Explaining {
  /**
   * @param damage a statement about the table %s
   */
  private record Case(String target, Shape table, String damage, CauseKind cause) {}

  private static final String ROUNDING =
      "update %s set amount = round(amount) where order_id %% 100 = 7";
  private static final String LOST_GROUP = "delete from %s where city = 'Nairobi'";

  private Explaining() {}

  static void run(Rig rig, long rows, String only) {
    Shape orders = Shape.orders("orders", rows).inMilliseconds();
    Shape wide = Shape.others(rows).get(0);
    System.out.println(
        """

        | Table | Target | Cause | Seconds | With --no-causes | Added |
        |---|---|---|--:|--:|--:|\
        """);
    Set<Shape> loaded = new HashSet<>();
    for (Case each :
        List.of(
            new Case("pg2", orders, ROUNDING, CauseKind.ROUNDING),
            new Case("pg2", orders, LOST_GROUP, CauseKind.MISSING_GROUP),
            new Case("pg2", wide, ROUNDING.replace("amount", "amount2"), CauseKind.ROUNDING),
            new Case(
                "pg2",
                Shape.orders("small", 1000),
                ROUNDING.replace("100", "10"),
                CauseKind.ROUNDING),
            new Case("presto", orders, LOST_GROUP, CauseKind.MISSING_GROUP))) {
      if (each.target().matches(only) || each.table().name().matches(only)) {
        if (loaded.add(each.table())) {
          rig.load("pg", List.of(each.table()));
        }
        time(rig, each);
      }
    }
    rig.drop(List.of("pg"), List.copyOf(loaded));
  }

  private static void time(Rig rig, Case each) {
    List<Shape> table = List.of(each.table());
    String name = each.table().name();
    rig.load("pg2", table);
    rig.platform("pg2")
        .execute(each.damage().formatted(name), "vacuum (freeze, analyze) " + name, "checkpoint");
    List<String> platforms = Stream.of("pg2", each.target()).distinct().toList();
    platforms.stream().skip(1).forEach(platform -> rig.load(platform, table));
    var pair = new Both<>("pg", each.target());
    DoubleSupplier with = () -> seconds(rig, pair, List.of(name), List.of(each.cause()));
    DoubleSupplier without = () -> seconds(rig, pair, List.of(name, "--no-causes"), List.of());
    seconds(rig, pair, List.of(name), List.of(each.cause()));
    // In turn, and each pair's own ratio, since a machine's speed drifts by more than is sought.
    int pairs = 2 * rig.runs + 1;
    double[][] times = new double[3][pairs];
    for (int i = 0; i < pairs; i++) {
      times[0][i] = with.getAsDouble();
      times[1][i] = without.getAsDouble();
      times[2][i] = times[0][i] / times[1][i];
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.2f | %.2f | %.0f%% |%n",
        name,
        rig.platform(each.target()).server(),
        each.cause().label(),
        Cost.percentile(times[0], 50),
        Cost.percentile(times[1], 50),
        100 * (Cost.percentile(times[2], 50) - 1));
    rig.drop(platforms, table);
  }

  private static double seconds(
      Rig rig, Both<String> pair, List<String> args, List<CauseKind> causes) {
    long start = System.nanoTime();
    Verdict verdict = rig.diff(pair, "", args).get(0);
    double seconds = (System.nanoTime() - start) / 1e9;
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.causes()).extracting(Verdict.Cause::kind).isEqualTo(causes);
    return seconds;
  }
}
