package dev.lockstep.compare.judge;

import static dev.lockstep.compare.judge.Ledger.TIGHT;
import static dev.lockstep.compare.judge.Ledger.judge;
import static dev.lockstep.compare.judge.Ledger.plan;
import static dev.lockstep.compare.judge.Ledger.sides;
import static dev.lockstep.compare.judge.Ledger.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.judge.Ledger.Line;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class KnownDifferenceTest {
  /** Each amount is in cents on the target; so many digests take several answers. */
  private static Verdict inCents(String until, Budget budget, LongUnaryOperator more) {
    Plan plan =
        plan(
            "key: id, accept: {column: amount, cause: scale, reason: cents, until: " + until + "}");
    return judge(
        plan, table(12_000, id -> 0), table(12_000, id -> id * 990 + more.applyAsLong(id)), budget);
  }

  @Test
  void aKnownDifferenceIsYellowOnceEveryRowHasShownIt() {
    Verdict verdict = inCents("1970-01-01", TIGHT, id -> 0);
    assertThat(verdict.summary())
        .isEqualTo(
            "12,000 rows equal; 11,999 rows equal only by a known difference: scale in amount");
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.rows().exact()).isTrue();
    assertThat(verdict.causes())
        .singleElement()
        .satisfies(cause -> {
          assertThat(cause.accepted()).isTrue();
          assertThat(cause.message())
              .startsWith("amount is multiplied by 100")
              .endsWith("(accepted until 1970-01-01: cents)");
        });
  }

  @Property(seed = "1", tries = 12)
  void noRowHidesBehindAKnownDifference(
      @ForAll @IntRange(max = 11_999) int faulty, @ForAll @IntRange(max = 500_000) int bytes) {
    assertThat(inCents("1970-01-01", new Budget(bytes, 1000), id -> id == faulty ? 1 : 0).status())
        .isEqualTo(Status.RED);
  }

  @Test
  void theRowThatAKnownDifferenceLeavesIsShown() {
    assertThat(inCents("1970-01-01", Budget.TOPICS, id -> id == 777 ? 1 : 0).differences())
        .extracting(Verdict.Difference::key)
        .containsExactly(Map.of("id", "777"));
  }

  @Test
  void aSecondFactorIsNotTheKnownDifference() {
    assertThat(
            inCents("1970-01-01", Budget.TOPICS, id -> id % 3 == 1 ? id * 9000 : 0)
                .rows()
                .changed())
        .isEqualTo(4000);
  }

  /** With no key and few words, only the known difference tells which rows belong together. */
  @Property(seed = "1", tries = 15)
  void aKnownDifferenceClearsRowsThatNoKeyPairs(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 400) int words, @ForAll boolean spoilt) {
    var random = new Random(seed);
    List<Line> source =
        Stream.generate(() -> new Line(0, random.nextInt(words), 1 + random.nextInt(5000)))
            .limit(2500)
            .collect(Collectors.toCollection(ArrayList::new));
    // Each of these becomes the next, so most stand on both sides.
    Stream.of(7, 700, 70_000).forEach(amount -> source.add(new Line(0, words, amount)));

    List<Line> target = new ArrayList<>();
    source.forEach(line -> target.add(new Line(0, line.word(), line.amount() * 100)));
    if (spoilt) {
      target.set(0, new Line(0, target.get(0).word(), target.get(0).amount() + 100));
    }
    Plan plan = plan("accept: [{column: amount, cause: scale, reason: cents, until: 1970-01-01}]");
    Verdict verdict = judge(plan, sides(plan, source, target), Budget.TOPICS, look -> {});
    assertThat(verdict.status()).isEqualTo(spoilt ? Status.RED : Status.YELLOW);
    assertThat(verdict.rows().onlySource()).isEqualTo(spoilt ? 1 : 0);
    assertThat(verdict.rows().exact()).isTrue();
  }

  @Property(seed = "1", tries = 15)
  void knownCodesClearRowsThatNoKeyPairs(
      @ForAll long seed, @ForAll @IntRange(min = 30, max = 400) int words, @ForAll boolean spoilt) {
    var random = new Random(seed);
    long[] codes = {0, 17, 5, 93, 4};
    List<Line> source =
        Stream.generate(() -> new Line(0, random.nextInt(words), random.nextInt(codes.length)))
            .limit(2500)
            .toList();
    List<Line> target =
        source.stream()
            .map(line -> new Line(0, line.word(), codes[(int) line.amount()]))
            .collect(Collectors.toCollection(ArrayList::new));
    if (spoilt) {
      target.set(0, new Line(0, target.get(0).word(), target.get(0).amount() == 17 ? 5 : 17));
    }
    Plan plan =
        plan(
            "accept: [{column: amount, cause: value-mapping, reason: new codes, until:"
                + " 1970-01-01}]");
    Verdict verdict = judge(plan, sides(plan, source, target), Budget.TOPICS, _ -> {});
    assertThat(verdict.status())
        .as(verdict.summary())
        .isEqualTo(spoilt ? Status.RED : Status.YELLOW);
    assertThat(verdict.rows().onlySource()).isEqualTo(spoilt ? 1 : 0);
  }

  @Test
  void anAcceptanceEnds() {
    Verdict verdict = inCents("1969-12-31", Budget.TOPICS, id -> 0);
    assertThat(verdict.summary()).isEqualTo("11,999 rows changed (amount); scale");
    assertThat(verdict.notes()).contains("the acceptance of scale in amount ended on 1969-12-31");
  }

  @Test
  void whereTooManyRowsDifferNoSampleClearsThem() {
    Verdict verdict = inCents("1970-01-01", new Budget(10_000, 1000), id -> 0);
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.notes())
        .anyMatch(note -> note.startsWith("too many rows differ to try each"));
  }
}
