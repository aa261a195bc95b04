package dev.lockstep.compare.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.cause.Examined;
import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CausesTest {
  /** Another seed gives other migrations, on which nothing was tuned. */
  private static final long SEED = Long.getLong("lockstep.seed", 1);

  private static final List<Integer> BESIDE_THE_KEYS =
      IntStream.range(2, RandomTable.COLUMNS.size()).boxed().toList();

  private static List<String> named(Verdict verdict) {
    return verdict.causes().stream()
        .map(cause -> Migration.label(cause.kind(), cause.column()))
        .distinct()
        .toList();
  }

  private static Migration faulty(Random random) {
    String key = Faults.oneOf(random, List.of("id", "id", "id", "code", "created, id", ""));
    int rows = random.nextInt(12) == 0 ? 3000 : 100 + random.nextInt(600);
    var migration = new Migration(random, rows, key);
    List<CauseKind> kinds =
        new ArrayList<>(EnumSet.complementOf(EnumSet.of(CauseKind.DATA_CHANGED)));
    Collections.shuffle(kinds, random);
    // Rows are lost first, so that no fault is planted only in rows that never arrive.
    kinds.subList(0, 1 + random.nextInt(4)).stream()
        .sorted(Comparator.comparing(CauseKind::inOneCell))
        .forEachOrdered(migration::plant);
    if (key.equals("code") && random.nextBoolean()) {
      migration.plant(
          (random.nextBoolean()
                  ? Faults.texts(
                      CauseKind.PADDING,
                      List.of("code"),
                      code -> code + " ".repeat(12 - code.length()))
                  : Faults.texts(
                      CauseKind.CASE, List.of("code"), code -> code.toUpperCase(Locale.ROOT)))
              .get(0),
          row -> true);
    }
    migration.corrupt(
        random.nextInt(rows / 10),
        BESIDE_THE_KEYS.stream()
            .filter(i -> !key.contains(RandomTable.COLUMNS.get(i).name()))
            .toList());
    return migration;
  }

  @Test
  void ofFiveHundredFaultyMigrationsTheCausesAreNamed() {
    int planted = 0;
    int named = 0;
    List<String> missed = new ArrayList<>();
    List<String> wrong = new ArrayList<>();
    for (int n = 0; n < 500; n++) {
      String which = n + " ";
      Migration migration = faulty(new Random(new SplittableRandom(SEED * 1000 + n).nextLong()));
      List<String> found = named(migration.judge());
      planted += migration.planted.size();
      named += found.size();
      migration.planted.stream()
          .filter(cause -> !found.contains(cause))
          .forEach(cause -> missed.add(which + cause));
      found.stream()
          .filter(cause -> !migration.planted.contains(cause))
          .forEach(cause -> wrong.add(which + cause + " for " + migration.planted));
    }
    String figures =
        planted
            + " planted, "
            + missed.size()
            + " missed "
            + missed
            + "; "
            + named
            + " named, "
            + wrong.size()
            + " wrongly "
            + wrong;
    System.out.println("causes: " + figures);
    assertThat(missed.size()).as(figures).isLessThanOrEqualTo(planted / 20);
    assertThat(wrong.size() * 100).as(figures).isLessThan(named);
  }

  @Test
  void randomCorruptionHasNoCause() {
    List<String> wrong = new ArrayList<>();
    for (int n = 0; n < 300; n++) {
      var random = new Random(new SplittableRandom(-SEED * 1000 - n).nextLong());
      int rows = 50 + random.nextInt(600);
      var migration = new Migration(random, rows, Faults.oneOf(random, List.of("id", "code", "")));
      migration.corrupt(
          1 + random.nextInt(random.nextBoolean() ? 12 : rows),
          random.nextBoolean() ? BESIDE_THE_KEYS : List.of(Faults.oneOf(random, BESIDE_THE_KEYS)));
      Verdict verdict = migration.judge();
      verdict.causes().forEach(cause -> wrong.add(cause.message()));
    }
    assertThat(wrong).isEmpty();
  }

  /** Any column may hold text that is no value of its kind, and numbers and times have far ends. */
  @Provide
  Arbitrary<List<Value>> oddValues() {
    return Arbitraries.<Value>oneOf(
            Arbitraries.just(Value.Null.VALUE),
            Arbitraries.strings().withChars(" 0?$\\x…aß中\r").ofMaxLength(5).map(Value.Text::new),
            Arbitraries.of("1e-1000", "-1e1000", "0", "1.5", "3")
                .map(text -> RandomTable.number(new BigDecimal(text))),
            Arbitraries.of(
                    Double.NaN,
                    Double.MAX_VALUE,
                    Double.MIN_VALUE,
                    Double.NEGATIVE_INFINITY,
                    0.0,
                    1.5)
                .map(Value.Real::new),
            Arbitraries.of(-210_000_000_000L, 185_000_000_000_000L, 185_000_000_003_600L, 0L, 3600L)
                .map(second -> new Value.Moment(second, 0)))
        .list()
        .ofSize(12);
  }

  @Property(seed = "1", tries = 100)
  void noValueMakesTheSearchFail(
      @ForAll("oddValues") List<Value> source, @ForAll("oddValues") List<Value> target) {
    Plan plan = Courtroom.plan(RandomTable.COLUMNS, List.of("id"), "");
    int width = plan.pairs().size();
    List<Both<List<Value>>> changed =
        IntStream.range(0, source.size())
            .mapToObj(i ->
                new Both<>(source, target).map(values -> Collections.nCopies(width, values.get(i))))
            .toList();
    Both<List<List<Value>>> none = Both.of(side -> List.of());
    var counts = new Verdict.RowCounts(12, 12, 0, 12, 0, 0, true);
    assertThat(
            new Explainer(
                    plan,
                    counts,
                    new Examined(changed, none, none, List.of(), none),
                    new Leniency(plan, List.of()))
                .explain()
                .unexplained())
        .isBetween(0L, 12L);
  }

  @Test
  void twoFaultsCanStrikeOneCell() {
    var migration = new Migration(new Random(SEED), 200, "id");
    migration.plant(
        Faults.times(
            CauseKind.TIME_SHIFT,
            "created",
            time -> time.plusHours(8).truncatedTo(ChronoUnit.SECONDS)),
        row -> true);
    migration.plant(
        Faults.numbers(
                CauseKind.SCALE,
                List.of("amount"),
                n -> n.movePointLeft(2).setScale(2, RoundingMode.HALF_UP))
            .get(0),
        row -> true);
    migration.plant(
        Faults.texts(
                CauseKind.CASE,
                List.of("name"),
                s -> String.format(Locale.ROOT, "%-70s", s.toUpperCase(Locale.ROOT)))
            .get(0),
        row -> true);
    Verdict verdict = migration.judge();
    assertThat(named(verdict))
        .containsExactlyInAnyOrder(
            "time-shift:created",
            "time-precision:created",
            "scale:amount",
            "rounding:amount",
            "case:name",
            "padding:name");
    assertThat(verdict.unexplained()).isZero();
  }

  @Test
  void damagedKeysArePairedThoughTheSamplesHoldOtherRows() {
    var migration = new Migration(new Random(SEED), 40_000, "code");
    migration.plant(
        Faults.texts(CauseKind.CASE, List.of("code"), code -> code.toLowerCase(Locale.ROOT)).get(0),
        row -> true);
    Verdict verdict = migration.judge();
    assertThat(verdict.summary()).isEqualTo("40,000 rows missing, 40,000 extra; case");
    assertThat(verdict.unexplained()).isZero();
  }
}
