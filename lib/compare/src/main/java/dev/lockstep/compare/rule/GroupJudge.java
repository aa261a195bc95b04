package dev.lockstep.compare.rule;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the two sides' groups against each other. */
record GroupJudge(Ruling ruling, Both<Tally.Totals> tallies, Both<Tallied.Groups> found) {
  private static final BigDecimal ULP = BigDecimal.valueOf(Math.ulp(1.0));

  Verdict.RuleResult judge() {
    Both<Map<List<@Nullable String>, Tallied.Group>> groups =
        found.map(side ->
            side.groups().stream().collect(Collectors.toMap(Tallied.Group::key, group -> group)));
    List<List<@Nullable String>> keys =
        ruling.by().isEmpty() ? List.of(List.of()) : Figures.keys(groups.map(Map::keySet));
    var figures = new Figures(ruling);
    long alone = 0;
    Set<String> unread = new TreeSet<>();
    for (List<@Nullable String> key : keys) {
      Both<Optional<Tallied.Group>> group = groups.map(side -> Optional.ofNullable(side.get(key)));
      Map<String, @Nullable String> named = Figures.named(ruling.by(), key);
      boolean lopsided = !key.isEmpty() && (group.source().isEmpty() || group.target().isEmpty());
      alone += lopsided ? 1 : 0;
      if (lopsided && ruling.lines().isEmpty()) {
        Both<String> rows =
            group.map(side -> Long.toString(side.map(Tallied.Group::rows).orElse(0L)));
        figures.add(
            new Verdict.Figure(
                named, "rows", rows.source(), rows.target(), null, ruling.thresholds().worst()));
      }
      for (Ruling.Line line : ruling.lines()) {
        Both<Figures.Found> values =
            Both.of(side -> figure(side, line.operands().get(side), group.get(side)));
        boolean none =
            line.operands().source().metric() == Metric.IRREGULAR
                && values.source().equals(Figures.Found.count(0))
                && values.target().equals(values.source());
        if (!none && isUnread(line) && values.source().equals(values.target())) {
          figures.add(
              new Verdict.Figure(
                  named,
                  line.label(),
                  values.source().shown(),
                  values.target().shown(),
                  "0",
                  Status.YELLOW));
          unread.add(field(Side.SOURCE, line.operands().source()).column().name());
        } else if (!none) {
          figures.compare(
              named, line.label(), values, slack(line, group, values.source()), lopsided);
        }
      }
    }
    if (!unread.isEmpty() && figures.result().status() == Status.YELLOW) {
      return figures.result(
          Status.YELLOW,
          "some text in "
              + Words.list(List.copyOf(unread))
              + " spells no number, and so is in no total; a file's types can be stated with"
              + " ?types=");
    }
    return !ruling.lines().isEmpty()
        ? figures.result()
        : figures.result(
            ruling
                .thresholds()
                .judge(BigDecimal.valueOf(alone), BigDecimal.valueOf(groups.source().size())),
            alone == 0
                ? "both sides have the same " + Words.count(keys.size(), "value")
                : Words.number(alone)
                    + " of "
                    + Words.count(keys.size(), "value")
                    + " on one side only");
  }

  /** Two NaNs are equal, but two texts that spell no value may be anything. */
  private boolean isUnread(Ruling.Line line) {
    return Stream.of(Side.values())
        .allMatch(side ->
            line.operands().get(side).metric() == Metric.IRREGULAR
                && field(side, line.operands().get(side)).column().holdsText());
  }

  private Figures.Found figure(Side side, Ruling.Operand operand, Optional<Tallied.Group> group) {
    long rows = group.map(Tallied.Group::rows).orElse(0L);
    if (operand.column() < 0) {
      return Figures.Found.count(rows);
    }
    Metric metric = operand.metric();
    BigDecimal number = metric.of(rows, stats(operand, group));
    return new Figures.Found(
        metric.show(number, field(side, operand).kind()),
        number == null && metric.additive() ? BigDecimal.ZERO : number);
  }

  /**
   * A sum of floats depends on their order, by up to a rounding of its terms' sizes for each term.
   */
  private Figures.Slack slack(
      Ruling.Line line, Both<Optional<Tallied.Group>> group, Figures.Found source) {
    BigDecimal size = requireNonNullElse(source.number(), BigDecimal.ZERO).abs();
    Metric metric = line.operands().source().metric();
    BigDecimal rows =
        BigDecimal.valueOf(Math.max(1, group.source().map(Tallied.Group::rows).orElse(0L)));
    Tolerance stated = line.tolerance();
    BigDecimal tolerated =
        stated == null
            ? BigDecimal.ZERO
            : stated
                .amount()
                .multiply(stated.relative() ? size : metric == Metric.SUM ? rows : BigDecimal.ONE);
    BigDecimal rounding = BigDecimal.ZERO;
    for (Side side : Side.values()) {
      Ruling.Operand operand = line.operands().get(side);
      if (operand.column() >= 0
          && field(side, operand).kind() == Kind.FLOAT
          && EnumSet.range(Metric.SUM, Metric.MAX).contains(operand.metric())) {
        BigDecimal terms =
            BigDecimal.valueOf(Math.max(1, group.get(side).map(Tallied.Group::rows).orElse(0L)));
        BigDecimal magnitude =
            stats(operand, group.get(side)).getOrDefault(Stat.MAGNITUDE, BigDecimal.ZERO);
        boolean summed = operand.metric().needs().contains(Stat.SUM);
        BigDecimal scale =
            !summed
                ? size
                : operand.metric() == Metric.SUM
                    ? magnitude
                    : magnitude.divide(terms, MathContext.DECIMAL64);
        Tolerance noise =
            field(side, operand).column().family() == Family.SINGLE
                ? Tolerance.SINGLE_NOISE
                : Tolerance.DOUBLE_NOISE;
        tolerated = tolerated.max(scale.multiply(noise.amount()));
        rounding =
            summed
                ? rounding.max(
                    scale.multiply(ULP.multiply(terms).min(Tolerance.DOUBLE_NOISE.amount())))
                : rounding;
      }
    }
    return new Figures.Slack(rounding, tolerated);
  }

  private Scan.Field field(Side side, Ruling.Operand operand) {
    return tallies.get(side).columns().get(operand.column()).field();
  }

  private static Map<Stat, BigDecimal> stats(
      Ruling.Operand operand, Optional<Tallied.Group> group) {
    return group.map(it -> it.columns().get(operand.column()).stats()).orElse(Map.of());
  }
}
