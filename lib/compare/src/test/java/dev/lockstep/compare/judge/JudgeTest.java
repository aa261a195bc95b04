package dev.lockstep.compare.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.judge.FakeSide.Line;
import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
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
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
  private static final Budget TIGHT = new Budget(60_000, 100_000);
  private static final Plan KEYED = plan(List.of("id"), Map.of());
  private static final Plan KEYLESS = plan(List.of(), Map.of());
  private static final Plan TOLERANT = plan(List.of("id"), Map.of("amount", Tolerance.parse("2")));

  private static Plan plan(List<String> key, Map<String, Tolerance> tolerance) {
    var table =
        new Description(
            "fake",
            TableName.of("t"),
            Stream.of("id", "word", "amount")
                .map(name -> new Column(name, "int", Family.EXACT))
                .toList(),
            List.of(),
            "Z",
            Abilities.STREAMS,
            null);
    var rules =
        new Rules(
            key,
            null,
            null,
            Map.of(),
            new ColumnRules(
                List.of(), tolerance, List.of(), List.of(), List.of(), Map.of(), Map.of(),
                List.of()),
            Both.of(side -> Map.of()),
            Map.of(),
            Map.of(),
            100,
            false);
    return Planner.plan(
        new Check(
            "t",
            Both.of(side -> new Check.TableRef(side.label(), "t")),
            rules,
            Duration.ZERO,
            Duration.ZERO,
            0),
        new Both<>(table, table));
  }

  /** Sends the state through JSON at each step, as the comparator does. */
  private static Verdict judge(
      Plan plan, Both<FakeSide> sides, Budget budget, Consumer<Look> beforeEachLook) {
    var run =
        new Run(
            "id",
            "t",
            "v",
            null,
            Both.of(side -> new Verdict.Origin(side.label(), "t", 1, null, null)),
            List.of());
    var judge =
        new Judge(
            run,
            plan,
            sides.map(side -> Json.read(Json.write(side.measure()), Measurement.class)),
            budget);
    Step step = judge.open();
    while (step instanceof Step.Ask ask) {
      beforeEachLook.accept(ask.looks().source());
      step =
          judge.resume(
              Json.read(Json.write(ask.inquiry()), Inquiry.class),
              Both.of(
                  side ->
                      sides
                          .get(side)
                          .answer(Json.read(Json.write(ask.looks().get(side)), Look.class))));
    }
    Verdict verdict = ((Step.Decided) step).verdict();
    Verdict.RowCounts rows = verdict.rows();
    assertThat(rows.equal() + rows.changed() + rows.onlySource()).isEqualTo(rows.source());
    assertThat(rows.equal() + rows.changed() + rows.onlyTarget()).isEqualTo(rows.target());
    assertThat(LongStream.of(rows.equal(), rows.changed(), rows.onlySource(), rows.onlyTarget()))
        .allMatch(count -> count >= 0);
    return verdict;
  }

  private static Verdict judge(Plan plan, List<Line> source, List<Line> target, Budget budget) {
    return judge(plan, sides(plan, source, target), budget, look -> {});
  }

  private static Both<FakeSide> sides(Plan plan, List<Line> source, List<Line> target) {
    return new Both<>(new FakeSide(plan, source), new FakeSide(plan, target));
  }

  private static List<Line> table(int rows, LongUnaryOperator extraAmount) {
    return LongStream.range(0, rows)
        .mapToObj(id -> new Line(id, id % 7, id * 10 + extraAmount.applyAsLong(id)))
        .toList();
  }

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
    Verdict verdict =
        judge(
            plan(List.of(), Map.of("amount", Tolerance.parse("2"))),
            source,
            target,
            Budget.UNLIMITED);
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
                sides.target().lines = table(100_000, id -> id % 100 == 0 ? 1 : 0);
              }
            });
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.causes())
        .singleElement()
        .satisfies(
            cause -> {
              assertThat(cause.kind()).isEqualTo("data-changed");
              assertThat(cause.message()).startsWith("t on target");
            });
    assertThat(verdict.differences())
        .isNotEmpty()
        .allMatch(difference -> Long.parseLong(difference.key().get("id")) % 100 == 0);
  }
}
