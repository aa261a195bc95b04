package dev.lockstep.compare.judge;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Acceptance;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Verdict;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A verdict's causes: why rows differ, unless a side has moved; and the known differences. */
final class Causes {
  final List<Verdict.Cause> list = new ArrayList<>();
  final long unexplained;

  private final Plan plan;
  private final Findings findings;

  Causes(Run run, Plan plan, Findings findings, Evidence evidence, Verdict.RowCounts rows) {
    this.plan = plan;
    this.findings = findings;
    if (plan.handling().causes()
        && findings.moved.isEmpty()
        && evidence.examined().differing() > 0) {
      Explainer.Explanation explanation = evidence.explanation(rows);
      list.addAll(explanation.causes());
      unexplained = explanation.unexplained();
    } else {
      findings.moved.forEach(side -> list.add(dataChanged(run.origins().get(side))));
      unexplained = findings.moved.isEmpty() ? evidence.examined().differing() : 0;
    }
    findings.excused.forEach(this::addAccepted);
  }

  /** The kinds that make the verdict red, for its summary. */
  List<String> kinds() {
    return list.stream()
        .filter(cause -> !cause.accepted())
        .map(cause -> cause.kind().label())
        .distinct()
        .toList();
  }

  /** The reservation, if rows are equal only by known differences. */
  Optional<String> reservation() {
    List<String> known =
        list.stream()
            .filter(Verdict.Cause::accepted)
            .map(cause -> cause.kind().label() + " in " + cause.column())
            .distinct()
            .toList();
    return Optional.of(
            Words.count(findings.scaled(findings.excusedRows), "row")
                + " equal only by a known difference: "
                + Words.list(known))
        .filter(_ -> !known.isEmpty());
  }

  private void addAccepted(int position, long rows) {
    Explainer.Finding finding = findings.accepted.get(position);
    long all = findings.scaled(rows);
    for (Verdict.Cause cause :
        finding.fault().causes(plan.pairs().get(finding.column()), all, Words.count(all, "row"))) {
      Acceptance terms =
          plan.handling().accept().stream()
              .filter(it -> it.cause() == cause.kind() && it.column().equals(cause.column()))
              .max(Comparator.comparing(it -> requireNonNullElse(it.until(), LocalDate.MAX)))
              .orElseThrow();
      list.add(
          new Verdict.Cause(
              cause.kind(),
              cause.column(),
              all,
              cause.message()
                  + " (accepted"
                  + (terms.until() == null ? "" : " until " + terms.until() + ": " + terms.reason())
                  + ")",
              true));
    }
  }

  private static Verdict.Cause dataChanged(Verdict.Origin origin) {
    return Verdict.Cause.of(
        CauseKind.DATA_CHANGED,
        null,
        0,
        origin.table()
            + " on "
            + origin.platform()
            + " changed after it was measured, so only some of the differing rows can be shown;"
            + " check again while it holds still, or set a settle time");
  }
}
