package dev.lockstep.compare.rule;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Adds to a verdict what the check's rules find. Its words hold counts and names, never values. */
public record RuleJudge(Run run, Plan plan, Both<Measurement> measurements) {
  /** The verdict of a check that compares no rows. */
  public Verdict alone() {
    Depth depth = plan.coverage().depth();
    String summary =
        depth == Depth.RULES
            ? "compared by its rules only"
            : counts()
                + (depth == Depth.COUNT
                    ? ", compared by count only"
                    : ", compared by metrics only");
    Verdict verdict =
        run.withoutRows(
            Status.GREEN,
            summary,
            null,
            depth,
            run.notes(),
            Both.of(side -> run.origins().get(side).measured(measurements.get(side).measuredAt())));
    for (Plan.Gap gap : plan.gaps()) {
      verdict = verdict.amended(gap.reason().status(), gap.note(), List.of(), List.of());
    }
    boolean nothing =
        plan.coverage().rulings().stream()
            .allMatch(ruling -> Stream.of(Side.values()).allMatch(side -> rows(ruling, side) == 0));
    boolean filtered =
        plan.tables().source().tallies().stream().anyMatch(it -> !it.filters().isEmpty());
    Optional<String> emptiness =
        plan.emptiness(run.slice())
            .or(() ->
                Optional.of("the rules' filters match no row on either side")
                    .filter(_ -> filtered));
    return amend(
        nothing && emptiness.isPresent()
            ? verdict.amended(Status.YELLOW, emptiness.get(), List.of(), List.of())
            : verdict);
  }

  public Verdict amend(Verdict verdict) {
    List<Verdict.RuleResult> results = plan.coverage().rulings().stream().map(this::judge).toList();
    Status worst =
        results.stream().map(Verdict.RuleResult::status).reduce(Status.GREEN, Status::worst);
    List<Verdict.RuleResult> failed = results.stream().filter(it -> it.status() == worst).toList();
    int stated =
        results.size()
            - (plan.coverage().depth() == Depth.COUNT || plan.coverage().depth() == Depth.METRICS
                ? 1
                : 0);
    String words =
        worst == Status.GREEN
            ? (stated == 0 ? "" : Words.count(stated, "rule") + (stated == 1 ? " holds" : " hold"))
            : failed.size() == 1
                ? failed.getFirst().name() + ": " + failed.getFirst().summary()
                : failed.size()
                    + " rules are "
                    + worst.label()
                    + " ("
                    + Words.list(failed.stream().map(Verdict.RuleResult::name).toList())
                    + ")";
    return verdict.amended(worst, words, results, verdict.slices());
  }

  private String counts() {
    Both<Long> rows = Both.of(side -> rows(plan.coverage().rulings().getFirst(), side));
    return Words.count(rows.source(), "row")
        + (rows.source().equals(rows.target())
            ? " on each side"
            : " on the source and " + Words.number(rows.target()) + " on the target");
  }

  /** A query may well be meant to find nothing, so it never counts as having had no rows. */
  private long rows(Ruling ruling, Side side) {
    return tallied(ruling, side)
        .map(found ->
            switch (found) {
              case Tallied.Groups(List<Tallied.Group> groups) ->
                  groups.stream().mapToLong(Tallied.Group::rows).sum();
              case Tallied.Offenders offenders -> offenders.rows();
              case Tallied.Result _ -> 1L;
            })
        .orElse(0L);
  }

  private Verdict.RuleResult judge(Ruling ruling) {
    Function<Side, Tally.Work> work =
        side -> plan.tables().get(side).tallies().get(ruling.tallies().get(side)).work();
    return switch (work.apply(ruling.tallies().source() >= 0 ? Side.SOURCE : Side.TARGET)) {
      case Tally.Totals _ ->
          new GroupJudge(
                  ruling,
                  Both.of(work).map(Tally.Totals.class::cast),
                  both(ruling, Tallied.Groups.class))
              .judge();
      case Tally.Query _ -> new QueryJudge(ruling, both(ruling, Tallied.Result.class)).judge();
      case Tally.Repeats _ -> offenders(ruling, "an earlier row's " + Words.list(ruling.by()));
      case Tally.Orphans orphans ->
          offenders(
              ruling,
              "a value of " + Words.list(ruling.by()) + " that " + orphans.table() + " lacks");
    };
  }

  /** Each side is judged by itself. */
  private Verdict.RuleResult offenders(Ruling ruling, String offence) {
    var figures = new Figures(ruling);
    Status worst = Status.GREEN;
    List<String> counts = new ArrayList<>();
    for (Side side : Side.values()) {
      if (tallied(ruling, side).orElse(null) instanceof Tallied.Offenders found
          && found.offending() > 0) {
        Status status =
            ruling
                .thresholds()
                .judge(BigDecimal.valueOf(found.offending()), BigDecimal.valueOf(found.rows()));
        worst = worst.worst(status);
        counts.add(Words.count(found.offending(), side.label() + " row"));
        for (Tallied.Counted each : found.sample()) {
          String rows = Long.toString(each.rows());
          figures.add(
              new Verdict.Figure(
                  Figures.named(ruling.by(), each.values()),
                  "rows",
                  side == Side.SOURCE ? rows : null,
                  side == Side.TARGET ? rows : null,
                  null,
                  status));
        }
      }
    }
    return figures.result(
        worst, (counts.isEmpty() ? "no row" : String.join(" and ", counts)) + " with " + offence);
  }

  private <T> Both<T> both(Ruling ruling, Class<T> type) {
    return Both.of(side -> type.cast(tallied(ruling, side).orElseThrow()));
  }

  private Optional<Tallied> tallied(Ruling ruling, Side side) {
    return Optional.of(ruling.tallies().get(side))
        .filter(position -> position >= 0)
        .map(measurements.get(side).tallied()::get);
  }
}
