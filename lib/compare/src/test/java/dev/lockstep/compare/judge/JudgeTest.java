package dev.lockstep.compare.judge;

import static dev.lockstep.compare.judge.Ledger.TIGHT;
import static dev.lockstep.compare.judge.Ledger.judge;
import static dev.lockstep.compare.judge.Ledger.plan;
import static dev.lockstep.compare.judge.Ledger.sides;
import static dev.lockstep.compare.judge.Ledger.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.judge.Ledger.Line;
import dev.lockstep.model.Both;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
  private static final Plan KEYED = plan("key: id");
  private static final Plan KEYLESS = plan("");
  private static final Plan TOLERANT = plan("key: id, tolerance: {amount: 2}");

  @Provide
  Arbitrary<List<Line>> lines() {
    return Combinators.combine(
            Arbitraries.longs().between(0, 12),
            Arbitraries.longs().between(0, 1),
            Arbitraries.longs().between(0, 6))
        .as(Line::new)
        .list()
        .ofMaxSize(80);
  }

  @Property(seed = "1", tries = 300)
  void countsAreThoseOfPairingIdenticalRowsFirst(
      @ForAll("lines") List<Line> source,
      @ForAll("lines") List<Line> target,
      @ForAll boolean keyed) {
    List<Line> missing = new ArrayList<>(source);
    List<Line> extra = new ArrayList<>();
    target.stream().filter(line -> !missing.remove(line)).forEach(extra::add);
    List<Long> extraKeys = new ArrayList<>(extra.stream().map(Line::id).toList());
    long changed =
        keyed
            ? missing.stream().filter(line -> extraKeys.remove(Long.valueOf(line.id()))).count()
            : 0;

    Verdict verdict = judge(keyed ? KEYED : KEYLESS, source, target, Budget.UNLIMITED);
    assertThat(verdict.rows())
        .isEqualTo(
            new Verdict.RowCounts(
                source.size(),
                target.size(),
                (long) source.size() - missing.size(),
                changed,
                missing.size() - changed,
                extra.size() - changed,
                true));
    assertThat(verdict.status())
        .isEqualTo(missing.isEmpty() && extra.isEmpty() ? Status.GREEN : Status.RED);
    assertThat(verdict.differences())
        .hasSize((int) Math.min(100, missing.size() + extra.size() - changed));
  }

  @Property(seed = "1", tries = 200)
  void withNoKeyEachRowFindsItsNearPartner(
      @ForAll("lines") List<Line> lines, @ForAll Random random) {
    List<Line> source =
        lines.stream()
            .map(line -> new Line(line.id() % 2, line.word(), line.amount() * 10))
            .toList();
    List<Line> target =
        source.stream()
            .map(line -> new Line(line.id(), line.word(), line.amount() + random.nextInt(5) - 2))
            .toList();
    Verdict verdict = judge(plan("tolerance: {amount: 2}"), source, target, Budget.UNLIMITED);
    assertThat(verdict.status()).isEqualTo(source.equals(target) ? Status.GREEN : Status.YELLOW);
  }

  @Property(seed = "1", tries = 25)
  void noBudgetTurnsADifferenceGreenOrYellow(
      @ForAll @IntRange(max = 19_999) int faulty,
      @ForAll @IntRange(max = 200_000) int bytes,
      @ForAll boolean noisy) {
    List<Line> target = new ArrayList<>(table(20_000, id -> noisy ? 1 : 0));
    target.set(faulty, new Line(faulty, 99, faulty * 10L));
    assertThat(judge(TOLERANT, table(20_000, id -> 0), target, new Budget(bytes, 1000)).status())
        .isEqualTo(Status.RED);
  }

  @Test
  void trafficGrowsWithTheDifferencesAndNotWithTheTable() {
    Both<FakeSide> sides =
        sides(KEYED, table(400_000, id -> 0), table(400_000, id -> id % 1000 == 0 ? 1 : 0));
    Verdict verdict = judge(KEYED, sides, Budget.TOPICS, look -> {});
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(400_000, 400_000, 399_600, 400, 0, 0, true));
    assertThat(sides.source().bytesSent).isLessThan(400 * 500);
  }

  @Test
  void pastTheBudgetCountsAreEstimates() {
    Verdict verdict = judge(KEYED, table(60_000, id -> 0), table(57_000, id -> id % 2), TIGHT);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.rows().changed()).isCloseTo(28_500, Percentage.withPercentage(10));
    assertThat(verdict.rows().onlySource()).isEqualTo(3000);
    assertThat(verdict.summary()).startsWith("about ");
    assertThat(verdict.notes()).anyMatch(note -> note.contains("estimates"));
  }

  @Test
  void oneKeyForAllRowsStillEndsInRed() {
    List<Line> source = LongStream.range(0, 20_000).mapToObj(n -> new Line(1, 1, n)).toList();
    Verdict verdict = judge(KEYED, source, source.subList(5, source.size()), TIGHT);
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(20_000, 19_995, 19_995, 0, 5, 0, false));
  }

  @Test
  void noisePastTheBudgetIsJudgedByBucketsAndSaysSo() {
    Verdict verdict = judge(TOLERANT, table(30_000, id -> 0), table(30_000, id -> 1), TIGHT);
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.notes())
        .singleElement()
        .asString()
        .contains("sum, minimum and maximum of each bucket");
  }

  @Test
  void aRealDifferenceAmidNoiseIsNamed() {
    Verdict verdict =
        judge(TOLERANT, table(30_000, id -> 0), table(30_000, id -> id == 777 ? 500 : 1), TIGHT);
    assertThat(verdict.differences())
        .singleElement()
        .extracting(Verdict.Difference::key)
        .isEqualTo(Map.of("id", "777"));
  }

  @ParameterizedTest
  @ValueSource(classes = {Look.Split.class, Look.Digests.class, Look.Rows.class})
  void aSideThatMovesStaysRedEvenIfItNowAgrees(Class<?> movesBefore) {
    Both<FakeSide> sides =
        sides(KEYED, table(100_000, id -> 0), table(100_000, id -> id % 50 == 0 ? 1 : 0));
    Verdict verdict =
        judge(
            KEYED,
            sides,
            Budget.TOPICS,
            look -> {
              if (movesBefore.isInstance(look)) {
                sides.target().hold(Ledger.values(table(100_000, id -> id % 100 == 0 ? 1 : 0)));
              }
            });
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.causes())
        .singleElement()
        .satisfies(cause -> {
          assertThat(cause.kind()).isEqualTo(CauseKind.DATA_CHANGED);
          assertThat(cause.message()).startsWith("t on target");
        });
    assertThat(verdict.differences())
        .isNotEmpty()
        .allMatch(difference -> Long.parseLong(difference.key().get("id")) % 100 == 0);
  }

  @Property(seed = "1", tries = 20)
  void aSampleOfManyCopiesSuggestsNoCause(@ForAll long seed) {
    var random = new Random(seed);
    Both<List<Line>> tables =
        Both.of(side ->
            Stream.generate(() -> new Line(0, random.nextInt(9), random.nextInt(1 << 20)))
                .limit(50)
                .flatMap(line -> Collections.nCopies(100, line).stream())
                .toList());
    assertThat(
            judge(
                    KEYLESS,
                    sides(KEYLESS, tables.source(), tables.target()),
                    Budget.TOPICS,
                    look -> {})
                .causes())
        .isEmpty();
  }

  @Test
  void withCausesOffNoEqualRowIsRead() {
    Plan plan = plan("key: id, causes: false");
    Verdict verdict =
        judge(
            plan,
            sides(plan, table(500, id -> 0), table(400, id -> 0)),
            Budget.TOPICS,
            look -> {
              assertThat(look).isNotInstanceOf(Look.Having.class);
              if (look instanceof Look.Rows rows) {
                assertThat(rows.rows()).hasSize(100);
              }
            });
    assertThat(verdict.summary()).isEqualTo("100 rows missing");
    assertThat(verdict.unexplained()).isEqualTo(100);
  }

  @ParameterizedTest
  @CsvSource({"-1, '500 rows equal'", "40, '1 row changed (amount)'"})
  void afterTheSettleTimeOnlyWhatStillDiffersCounts(long stuck, String summary) {
    Plan plan = plan("key: id, settle: 30s");
    Both<FakeSide> sides = sides(plan, table(500, id -> 0), table(490, id -> id % 20 == 0 ? 1 : 0));
    Verdict verdict =
        judge(
            plan,
            sides,
            Budget.TOPICS,
            look -> {
              if (look instanceof Look.Again again) {
                assertThat(again.delay()).hasSeconds(30);
                assertThat(again.scope().size()).isEqualTo(35);
                sides.target().hold(Ledger.values(table(500, id -> id == stuck ? 1 : 0)));
              }
            });
    assertThat(verdict.summary()).isEqualTo(summary);
    assertThat(verdict.notes())
        .contains("35 rows differed at first; their keys were read again after 30s");
  }

  @Test
  void rowsThatHaveArrivedSinceAreNoMissingRange() {
    Plan plan =
        Courtroom.plan(
            KEYED.shownPositions().stream()
                .map(i -> KEYED.pairs().get(i).columns().source())
                .toList(),
            List.of("id"),
            "");
    Both<FakeSide> sides = sides(plan, table(500, id -> 0), table(400, id -> 0));
    assertThat(judge(plan, sides, Budget.TOPICS, look -> {}).summary())
        .isEqualTo("100 rows missing; missing-range");
    Consumer<Look> arrive =
        look -> {
          if (look instanceof Look.Rows) {
            sides.target().hold(Ledger.values(table(450, id -> 0)));
          }
        };
    assertThat(judge(plan, sides, Budget.TOPICS, arrive).summary())
        .isEqualTo("about 100 rows missing; data-changed");
  }
}
