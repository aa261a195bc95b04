package dev.lockstep.compare.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Secrecy;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Takes two tables in memory through a whole run. */
final class Courtroom {
  private Courtroom() {}

  /** The rules are those of a check in the config, as in "key: id". */
  static Plan plan(List<Column> columns, List<String> primaryKey, String rules) {
    var table =
        new Description(
            "fake",
            TableName.of("t"),
            columns,
            primaryKey,
            "Z",
            Abilities.STREAMS,
            null,
            Secrecy.NONE);
    String config =
        "checks: {t: {source: {platform: source, table: t}, target: {platform: target, table: t}, "
            + rules
            + "}}";
    return Planner.plan(Config.parse(config, Map.of()).checks().get(0), new Both<>(table, table));
  }

  /** Sends the state through JSON at each step, as the comparator does. */
  static Verdict judge(
      Plan plan, Both<FakeSide> sides, Budget budget, Consumer<Look> beforeEachLook) {
    var run =
        new Run(
            "id",
            "t",
            "v",
            false,
            Trigger.REQUEST,
            false,
            null,
            Both.of(side -> new Verdict.Origin(side.label(), "t", 1, null)),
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
              Both.of(side ->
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
}
