package dev.lockstep.compare.judge;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Sample;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Turns what a run found into its verdict. The summary and notes hold counts and names, never
 * values.
 */
final class VerdictWriter {
  private final Run run;
  private final Plan plan;
  private final Both<Measurement> measurements;
  private final Findings findings;
  private final Evidence evidence;
  private final Verdict.RowCounts rows;
  private final Causes causes;

  VerdictWriter(
      Run run, Plan plan, Both<Measurement> measurements, Findings findings, Evidence evidence) {
    this.run = run;
    this.plan = plan;
    this.measurements = measurements;
    this.findings = findings;
    this.evidence = evidence;
    findings.moved.addAll(evidence.moved());
    rows = findings.counts(measurements, plan.keyed());
    causes = new Causes(run, plan, findings, evidence, rows);
  }

  Verdict write(Budget budget) {
    List<String> lacking =
        plan.gaps().stream()
            .filter(gap -> gap.reason() == Plan.Gap.Reason.NOT_ON_TARGET)
            .map(Plan.Gap::column)
            .toList();
    List<Verdict.ColumnResult> columns = columns();
    List<String> reservations = reservations();

    Status status =
        differing() > 0 || !lacking.isEmpty() || !findings.moved.isEmpty()
            ? Status.RED
            : reservations.isEmpty() ? Status.GREEN : Status.YELLOW;

    List<String> summary =
        new ArrayList<>(
            List.of(
                differing() > 0
                    ? differences(columns)
                    : Words.count(rows.equal(), "row") + " equal"));
    Sample sample = plan.tables().source().sample();
    if (sample != null) {
      summary.set(0, summary.getFirst() + " in a sample of " + sample.text() + " of the keys");
    }
    if (!lacking.isEmpty()) {
      summary.add("the target lacks " + Words.list(lacking));
    }
    if (!causes.kinds().isEmpty()) {
      summary.add(String.join(", ", causes.kinds()));
    }
    if (status == Status.YELLOW) {
      summary.add(
          reservations.get(0)
              + (reservations.size() > 1
                  ? " (and " + Words.count(reservations.size() - 1L, "more reservation") + ")"
                  : ""));
    }

    List<String> notes = new ArrayList<>(reservations);
    if (!lacking.isEmpty()) {
      notes.add(
          0,
          "the target lacks "
              + (lacking.size() == 1 ? "the column " : "the columns ")
              + String.join(", ", lacking));
    }
    notes.addAll(remarks());
    Both<Verdict.Origin> origins =
        Both.of(side -> run.origins().get(side).measured(measurements.get(side).measuredAt()));
    return new Verdict(
        run.id(),
        run.check(),
        run.slice(),
        status,
        String.join("; ", summary),
        rows,
        columns,
        evidence.sample(budget),
        causes.list,
        causes.unexplained,
        List.of(),
        List.of(),
        notes,
        null,
        origins.source(),
        origins.target(),
        plan.hash().method(),
        Depth.ROWS,
        sample == null ? null : sample.text(),
        run.trigger(),
        run.full(),
        run.checkVersion(),
        run.trial(),
        Instant.now().truncatedTo(ChronoUnit.MILLIS));
  }

  private long differing() {
    return rows.changed() + rows.onlySource() + rows.onlyTarget();
  }

  /** Such as "9 rows changed (amount), 1 missing". */
  private String differences(List<Verdict.ColumnResult> columns) {
    List<String> changed =
        columns.stream()
            .filter(column -> column.changed() > 0)
            .map(Verdict.ColumnResult::name)
            .toList();
    List<String> parts = new ArrayList<>();
    BiConsumer<Long, String> add =
        (count, what) -> {
          if (count > 0) {
            parts.add(
                (parts.isEmpty() ? Words.count(count, "row") : Words.number(count)) + " " + what);
          }
        };
    add.accept(
        rows.changed(), changed.isEmpty() ? "changed" : "changed (" + Words.list(changed) + ")");
    add.accept(rows.onlySource(), "missing");
    add.accept(rows.onlyTarget(), "extra");
    return (rows.exact() ? "" : "about ") + String.join(", ", parts);
  }

  /** What keeps an otherwise equal result from being green. */
  private List<String> reservations() {
    List<String> notes = new ArrayList<>();
    causes.reservation().ifPresent(notes::add);
    List<Plan.Pair> tolerant = plan.tolerant();
    if (findings.screened) {
      notes.add(
          "too many rows differ in "
              + describe(tolerant)
              + " to examine each, so they were judged by the sum, minimum and maximum of each"
              + " bucket");
    } else if (findings.tolerated > 0) {
      notes.add(
          Words.count(findings.tolerated, "row")
              + " equal only within the tolerance of "
              + describe(findings.toleratedColumns.stream().map(tolerant::get).toList()));
    }
    plan.gaps().stream()
        .filter(gap -> gap.reason() != Plan.Gap.Reason.NOT_ON_TARGET)
        .forEach(gap -> notes.add(gap.note()));
    if (measurements.source().repeats() > 0) {
      notes.add(
          "the key ("
              + String.join(", ", plan.key())
              + ") is not unique: it repeats in "
              + Words.count(measurements.source().repeats(), "source row"));
    }
    if (rows.source() + rows.target() == 0) {
      plan.emptiness(run.slice()).ifPresent(notes::add);
    }
    if (run.slice() == null && !plan.coverage().full() && !plan.coverage().bySlice().isEmpty()) {
      notes.add("with no slice, " + Words.list(plan.coverage().bySlice()) + " was not compared");
    }
    return notes;
  }

  /** What helps to read the verdict, and has no say in its status. */
  private List<String> remarks() {
    List<String> notes = new ArrayList<>(run.notes());
    notes.addAll(plan.remarks());
    notes.addAll(onHandling());
    if (findings.weight > 1) {
      notes.add(
          "the counts are estimates: too many rows differ to send a digest of each, so a sample of"
              + " the buckets was examined");
    } else if (findings.guessed && findings.moved.isEmpty()) {
      notes.add("the counts are estimates: too many rows share one key to pair them all");
    }
    if (evidence.changedRows() < rows.changed()) {
      notes.add(
          "the columns' counts are of the "
              + Words.count(evidence.changedRows(), "changed row")
              + " examined");
    }
    if (!plan.keyed() && Math.min(rows.onlySource(), rows.onlyTarget()) > 0) {
      notes.add(
          "with no key, a changed row shows as one missing and one extra; name a key to see its"
              + " columns");
    }
    return notes;
  }

  private List<String> onHandling() {
    List<String> notes = new ArrayList<>();
    Duration settle = plan.handling().settle();
    if (findings.settled > 0) {
      notes.add(
          Words.count(findings.settled, "row")
              + " differed at first; their keys were read again after "
              + Words.duration(requireNonNull(settle)));
    } else if (settle != null && differing() > 0) {
      notes.add("too many rows differ to read their keys again");
    }
    if (findings.uncleared) {
      notes.add(
          "too many rows differ to try each against "
              + (plan.handling().accept().isEmpty()
                  ? "the tolerance of a masked column; a rule such as scale can round it in the"
                      + " scan"
                  : "the known differences; a rule such as source_sql can undo one in the scan"));
    }
    plan.handling().accept().stream()
        .filter(it -> !it.holdsAt(measurements.target().measuredAt()))
        .forEach(it -> notes.add("the acceptance of " + it.label() + " ended on " + it.until()));
    return notes;
  }

  private List<Verdict.ColumnResult> columns() {
    Map<String, Verdict.ColumnResult> byName = new HashMap<>();
    evidence.shownOrder().stream()
        .map(this::column)
        .forEach(column -> byName.put(column.name(), column));
    List<Verdict.ColumnResult> extra = new ArrayList<>();
    for (Plan.Gap gap : plan.gaps()) {
      var column = new Verdict.ColumnResult(gap.column(), gap.reason().status(), 0, List.of());
      if (gap.reason() == Plan.Gap.Reason.ONLY_ON_TARGET) {
        extra.add(column);
      } else {
        byName.put(gap.column(), column);
      }
    }
    return Stream.concat(plan.order().stream().map(byName::get), extra.stream()).toList();
  }

  /** A column is green only if it is known to be equal in every row that both sides have. */
  private Verdict.ColumnResult column(int index) {
    Plan.Pair pair = plan.pairs().get(index);
    long changes = evidence.changes(index);
    boolean tolerant = pair.role() == Role.TOLERANT;
    boolean tolerated =
        tolerant
            && (findings.screened
                || evidence.tolerated(index)
                || findings.excused.keySet().stream()
                    .anyMatch(known -> findings.accepted.get(known).column() == index)
                || findings.toleratedColumns.contains(
                    index - (plan.pairs().size() - plan.tolerant().size())));
    boolean unknown =
        plan.keyed()
            ? pair.role() != Role.KEY && evidence.changedRows() < rows.changed()
            : Math.min(rows.onlySource(), rows.onlyTarget()) > 0;
    Status status = changes > 0 ? Status.RED : tolerated || unknown ? Status.YELLOW : Status.GREEN;
    boolean onlyNoise =
        tolerated && changes == 0 && !unknown && rows.onlySource() + rows.onlyTarget() == 0;
    return new Verdict.ColumnResult(
        pair.name(),
        status,
        changes,
        Metrics.compare(
            plan,
            index,
            measurements,
            onlyNoise || (findings.live && differing() == 0) ? Status.YELLOW : Status.RED));
  }

  private static String describe(List<Plan.Pair> tolerant) {
    return Words.list(
        tolerant.stream()
            .map(pair -> pair.name() + " (" + requireNonNull(pair.tolerance()).text() + ")")
            .toList());
  }
}
