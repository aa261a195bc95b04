package dev.lockstep.compare.rule;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Thresholds;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rule's figures, as they are laid side by side. */
final class Figures {
  private static final int MOST_SHOWN = 500;

  /**
   * One side's figure.
   *
   * @param number null if it is none
   */
  record Found(@Nullable String shown, @Nullable BigDecimal number) {
    static Found count(long n) {
      return new Found(Long.toString(n), BigDecimal.valueOf(n));
    }
  }

  /**
   * How far apart two figures may be through rounding alone, and through the noise or tolerance of
   * their values.
   */
  record Slack(BigDecimal rounding, BigDecimal tolerated) {
    static final Slack NONE = new Slack(BigDecimal.ZERO, BigDecimal.ZERO);
  }

  private final Ruling ruling;
  private final List<Verdict.Figure> all = new ArrayList<>();

  Figures(Ruling ruling) {
    this.ruling = ruling;
  }

  static Map<String, @Nullable String> named(List<String> names, List<@Nullable String> values) {
    Map<String, @Nullable String> group = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      group.put(names.get(i), values.get(i));
    }
    return group;
  }

  /** Every key of either side, in order. */
  static List<List<@Nullable String>> keys(Both<Set<List<@Nullable String>>> sides) {
    return Stream.concat(sides.source().stream(), sides.target().stream())
        .distinct()
        .sorted(Comparator.comparing(List::toString))
        .toList();
  }

  /**
   * @param lopsided whether only one side has the group, which is a difference whatever its figures
   */
  void compare(
      Map<String, @Nullable String> group,
      String metric,
      Both<Found> found,
      Slack slack,
      boolean lopsided) {
    BigDecimal source = found.source().number();
    BigDecimal target = found.target().number();
    Thresholds thresholds = ruling.thresholds();
    Status status;
    BigDecimal difference = source == null || target == null ? null : target.subtract(source);
    if (source == null || difference == null) {
      status =
          Objects.equals(found.source().shown(), found.target().shown())
              ? Status.GREEN
              : thresholds.worst();
    } else if (difference.abs().compareTo(slack.rounding()) <= 0) {
      // A sum of no values is no sum of 0.
      status =
          (found.source().shown() == null) == (found.target().shown() == null)
              ? Status.GREEN
              : least();
    } else {
      status = thresholds.judge(difference, source);
      status =
          status == Status.RED && difference.abs().compareTo(slack.tolerated()) <= 0
              ? Status.YELLOW
              : status;
    }
    add(
        new Verdict.Figure(
            group,
            metric,
            found.source().shown(),
            found.target().shown(),
            difference == null ? null : show(difference, slack),
            lopsided ? status.worst(least()) : status));
  }

  void add(Verdict.Figure figure) {
    all.add(figure);
  }

  /** Its status is the worst figure's. */
  Verdict.RuleResult result() {
    List<Verdict.Figure> differing =
        all.stream().filter(it -> it.status() != Status.GREEN).toList();
    String summary =
        differing.isEmpty()
            ? Words.count(all.size(), "figure") + (all.size() == 1 ? " agrees" : " agree")
            : Words.number(differing.size())
                + " of "
                + Words.count(all.size(), "figure")
                + (differing.size() == 1 ? " differs (" : " differ (")
                + Words.list(differing.stream().map(Verdict.Figure::metric).distinct().toList())
                + ")";
    return result(
        differing.stream().map(Verdict.Figure::status).reduce(Status.GREEN, Status::worst),
        summary);
  }

  Verdict.RuleResult result(Status status, String summary) {
    return new Verdict.RuleResult(
        ruling.name(),
        status,
        summary,
        all.stream()
            .sorted(Comparator.comparing(Verdict.Figure::status).reversed())
            .limit(MOST_SHOWN)
            .toList());
  }

  /** The status of the smallest difference there is. */
  private Status least() {
    return ruling.thresholds().equals(Thresholds.EXACT) ? Status.RED : Status.YELLOW;
  }

  private static String show(BigDecimal difference, Slack slack) {
    return Numbers.show(
        slack.rounding().signum() == 0 ? difference : difference.round(MathContext.DECIMAL64));
  }
}
