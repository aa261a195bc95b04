package dev.lockstep.compare.judge;

import dev.lockstep.compare.cause.Claim;
import dev.lockstep.compare.cause.Examined;
import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The steps between the reading of the differing rows and the verdict. */
record Closing(Run run, Plan plan, Both<Measurement> measurements, Budget budget) {
  /** A known difference is tried on every row, in at most so many answers of the budget's size. */
  private static final int MOST_PAGES = 20;

  private static final int KEYS_PROBED = 100;

  /** The findings with which to pair the rows again, if a known difference may clear some. */
  Optional<Findings> clearing(Findings findings, Evidence evidence) {
    if (findings.clearing || findings.settled > 0 || !plan.clearsRowByRow()) {
      return Optional.empty();
    }
    Instant now = measurements.target().measuredAt();
    List<Explainer.Finding> accepted =
        evidence
            .explainer(findings.counts(measurements, plan.keyed()))
            .accepted(plan.handling().accept().stream().filter(it -> it.holdsAt(now)).toList());
    findings.uncleared = findings.weight > MOST_PAGES;
    if (findings.uncleared || (accepted.isEmpty() && !findings.guessed)) {
      return Optional.empty();
    }
    Findings again = Findings.of(plan);
    again.clearing = true;
    again.accepted = accepted;
    return Optional.of(again);
  }

  Step next(Findings findings, Evidence evidence, Both<byte[]> rows) {
    Duration settle = plan.handling().settle();
    if (settle != null
        && findings.settled == 0
        && findings.differing() > 0
        && findings.allSampled()) {
      return readAgain(findings, evidence, settle);
    }
    Both<Look> probes = Both.of(side -> new Look.Having(probe(side, findings, evidence)));
    return !findings.moved.isEmpty()
            || (probes.source().asksNothing() && probes.target().asksNothing())
        ? decide(findings, evidence)
        : new Step.Ask(probes, new Inquiry.Probing(findings, rows.map(Bytes::new)));
  }

  Step decide(Findings findings, Evidence evidence) {
    return new Step.Decided(
        new VerdictWriter(run, plan, measurements, findings, evidence).write(budget));
  }

  private Step readAgain(Findings findings, Evidence evidence, Duration settle) {
    Scope keys =
        Scope.ofKeys(Stream.of(Side.values()).flatMap(findings::sampled).mapToLong(RowId::key));
    List<Integer> keyColumns = plan.identifyingPositions();
    Findings later = findings.forReadingAgain(plan, findings.differing());
    later.hints =
        evidence.rowForEachKey().map(rows -> Hints.of(plan, keyColumns, rows)).orElse(List.of());
    return askAgain(keys, later, settle);
  }

  /** A key that neither side has any more may only have been missed by its hint. */
  Optional<Step> withoutHints(Scope keys, Findings findings) {
    return Optional.of(findings)
        .filter(it -> it.vanished && !it.hints.isEmpty())
        .map(it -> askAgain(keys, it.forReadingAgain(plan, it.settled), Duration.ZERO));
  }

  private static Step askAgain(Scope keys, Findings later, Duration delay) {
    Look again = new Look.Again(keys, later.hints, delay);
    return new Step.Ask(
        new Both<>(again, again),
        new Inquiry.Pairing(Both.of(side -> new Buckets(keys)), null, later));
  }

  /** What to ask a side about the rows that only the other has. */
  private List<Among> probe(Side side, Findings findings, Evidence evidence) {
    Examined examined = evidence.examined();
    List<List<Value>> lacking = examined.oneSided().get(side.other());
    List<Integer> key = plan.keyPositions();
    boolean explains = plan.handling().causes();
    if (explains
        && plan.keyed()
        && findings.scaled(Math.min(findings.onlySource, findings.onlyTarget))
            > findings.oneSided(side.other()).size()) {
      // Two samples of many rows with damaged keys hold few of the same rows.
      List<Among> content =
          Hints.of(
              plan,
              plan.shownPositions().stream().filter(column -> !key.contains(column)).toList(),
              lacking);
      return !content.isEmpty() && content.get(0).values().size() >= 0.9 * lacking.size()
          ? content
          : List.of();
    }
    Verdict.RowCounts counts = findings.counts(measurements, plan.keyed());
    if (explains
        && side == Side.TARGET
        && findings.moved.isEmpty()
        && examined.differing() > 0
        && examined.equal().size() + examined.changed().size()
            < counts.equal() + counts.changed()) {
      Optional<Claim> claim = evidence.explanation(counts).claim();
      if (claim.isPresent()) {
        return Hints.on(plan, claim.get());
      }
    }
    // A side that streams is not scanned again, and so would not be seen to be still loading.
    Plan.Table table = plan.tables().get(side);
    return table.indexed()
            && !table.pushesDown()
            && !findings.live
            && key.stream().noneMatch(plan::masks)
        ? Hints.of(plan, key, lacking.subList(0, Math.min(KEYS_PROBED, lacking.size())))
        : List.of();
  }
}
