package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tables of three whole numbers, and runs on them. */
final class Ledger {
  static final Budget TIGHT = new Budget(60_000, 100_000);

  private Ledger() {}

  record Line(long id, long word, long amount) {
    List<Value> values() {
      return LongStream.of(id, word, amount)
          .<Value>mapToObj(n -> new Value.Decimal(BigDecimal.valueOf(n)))
          .toList();
    }
  }

  static Plan plan(String rules) {
    return Courtroom.plan(
        Stream.of("id", "word", "amount")
            .map(name -> new Column(name, "int", Family.EXACT))
            .toList(),
        List.of(),
        rules);
  }

  static List<List<Value>> values(List<Line> lines) {
    return lines.stream().map(Line::values).toList();
  }

  static Verdict judge(
      Plan plan, Both<FakeSide> sides, Budget budget, Consumer<Look> beforeEachLook) {
    return Courtroom.judge(plan, sides, budget, beforeEachLook);
  }

  static Verdict judge(Plan plan, List<Line> source, List<Line> target, Budget budget) {
    return judge(plan, sides(plan, source, target), budget, look -> {});
  }

  static Both<FakeSide> sides(Plan plan, List<Line> source, List<Line> target) {
    return new Both<>(new FakeSide(plan, values(source)), new FakeSide(plan, values(target)));
  }

  static List<Line> table(int rows, LongUnaryOperator extraAmount) {
    return LongStream.range(0, rows)
        .mapToObj(id -> new Line(id, id % 7, id * 10 + extraAmount.applyAsLong(id)))
        .toList();
  }
}
