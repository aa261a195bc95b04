package dev.lockstep.compare.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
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
  void ofSixHundredFaultyMigrationsTheCausesAreNamed() {
    int planted = 0;
    int named = 0;
    List<String> missed = new ArrayList<>();
    List<String> wrong = new ArrayList<>();
    for (int n = 0; n < 600; n++) {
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
    System.out.println(figures);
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
