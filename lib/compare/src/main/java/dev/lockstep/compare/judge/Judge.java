package dev.lockstep.compare.judge;

import dev.lockstep.compare.rule.RuleJudge;
import dev.lockstep.model.Both;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.measure.SliceSums;
import dev.lockstep.model.measure.Summary;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Verdict;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Takes a run from its two measurements to its verdict, asking for closer looks on the way. It does
 * no I/O and keeps nothing between steps, so one process or many can drive it.
 */
public final class Judge {
  /** Up to so many rows, their digests are cheaper than another round of questions. */
  private static final long FEW_ROWS = 20_000;

  private static final int MAX_SPLITS = 4;

  /** A split gives at most 2^18 buckets. */
  private static final int SPLIT_BITS = 18;

  private final Plan plan;
  private final Both<Measurement> measurements;
  private final Budget budget;
  private final Mismatches mismatches;
  private final Closing closing;
  private final RuleJudge rules;

  public Judge(Run run, Plan plan, Both<Measurement> measurements, Budget budget) {
    this(run, plan, measurements, budget, Mismatches.UNHEARD);
  }

  public Judge(
      Run run, Plan plan, Both<Measurement> measurements, Budget budget, Mismatches mismatches) {
    if (!measurements.source().planId().equals(plan.id())
        || !measurements.target().planId().equals(plan.id())) {
      throw new IllegalArgumentException("measurements of different plans do not compare");
    }

    this.plan = plan;
    this.measurements = measurements;
    this.budget = budget;
    this.mismatches = mismatches;
    closing = new Closing(run, plan, measurements, budget);
    rules = new RuleJudge(run, plan, measurements);
  }

  public Step open() {
    return plan.coverage().depth() == Depth.ROWS
        ? conclude(narrow(firstDiffering(), 0, true, Findings.of(plan)))
        : new Step.Decided(rules.alone());
  }

  /** Goes on with the complete answers to the looks that the last step asked for. */
  public Step resume(Inquiry inquiry, Both<Iterator<byte[]>> answers) {
    return switch (inquiry) {
      case Inquiry.Splitting splitting ->
          conclude(afterSplit(splitting, answers.map(Judge::join).map(Buckets::decode)));
      case Inquiry.Screening _ ->
          conclude(afterScreening(answers.map(Judge::join).map(ByteReader::new)));
      case Inquiry.Pairing pairing -> conclude(afterPairing(pairing, answers));
      case Inquiry.Reading reading ->
          conclude(afterReading(reading.findings(), answers.map(Judge::join)));
      case Inquiry.Probing probing -> {
        var evidence = new Evidence(plan, probing.findings(), probing.rows().map(Bytes::array));
        evidence.relate(answers.map(Judge::join));
        yield conclude(closing.decide(probing.findings(), evidence));
      }
      case Inquiry.Slicing(Verdict verdict) ->
          new Step.Decided(
              Placing.place(plan, verdict, answers.map(Judge::join).map(SliceSums::decode)));
    };
  }

  /**
   * Once the rows have their verdict, the rules have their say, and a full check names its slices.
   */
  private Step conclude(Step step) {
    if (!(step instanceof Step.Decided(Verdict ofRows))) {
      return step;
    }
    Verdict verdict = rules.amend(ofRows);
    return Placing.isWanted(plan, verdict)
        ? ask(new Look.Slices(), new Inquiry.Slicing(verdict))
        : new Step.Decided(verdict);
  }

  private Step narrow(
      Both<Buckets> differing, int splits, boolean worthSplitting, Findings findings) {
    Scope scope = differing.source().scope();
    if (scope.size() == 0) {
      return read(findings);
    }
    long rows = rows(differing);
    long affordable = budget.digests(plan);
    // The square root of a bucket's rows balances this answer against the digests that follow.
    int moreBits =
        Math.min(
            Math.min(SPLIT_BITS - log2(scope.size()), Scope.MAX_BITS - scope.bits()),
            (log2(rows / scope.size()) + 1) / 2);
    if (worthSplitting
        && splits < MAX_SPLITS
        && rows > Math.min(FEW_ROWS, affordable)
        && moreBits >= 2) {
      return ask(
          new Look.Split(scope, rows, moreBits),
          new Inquiry.Splitting(differing, splits + 1, findings));
    }
    if (rows <= affordable) {
      return ask(new Look.Digests(scope), new Inquiry.Pairing(differing, null, findings));
    }
    if (findings.clearing) {
      return page(differing, findings);
    }
    if (!plan.tolerant().isEmpty() && !plan.clearsRowByRow() && !findings.screened) {
      return ask(new Look.Summaries(firstDiffering().source().scope()), new Inquiry.Screening());
    }
    return sample(differing, splits, findings);
  }

  /** Past the budget, some buckets stand for all. Their hashes make them a fair sample. */
  private Step sample(Both<Buckets> differing, int splits, Findings findings) {
    Scope scope = differing.source().scope();
    BitSet fitting = fitting(differing);
    if (fitting.isEmpty() && (splits >= MAX_SPLITS || scope.size() == 1)) {
      return giveUp(differing, findings);
    }
    Both<Buckets> sampled = keep(differing, fitting.isEmpty() ? i -> i == 0 : fitting::get);
    findings.weight *= (double) rows(differing) / (double) rows(sampled);
    findings.guessed = true;
    return narrow(sampled, splits, fitting.isEmpty(), findings);
  }

  /** A sample cannot clear a table, so where sums cannot either, all buckets are paired in turn. */
  private Step page(Both<Buckets> differing, Findings findings) {
    BitSet fitting = fitting(differing);
    if (fitting.isEmpty()) {
      return giveUp(differing, findings);
    }
    Both<Buckets> page = keep(differing, fitting::get);
    findings.paged += rows(page);
    return ask(
        new Look.Digests(page.source().scope()),
        new Inquiry.Pairing(page, keep(differing, i -> !fitting.get(i)), findings));
  }

  /** As many of the buckets as one answer can hold the digests of. */
  private BitSet fitting(Both<Buckets> differing) {
    var fitting = new BitSet();
    long room = budget.digests(plan);
    for (int i = 0; i < differing.source().scope().size(); i++) {
      long rows = Math.max(differing.source().count(i), differing.target().count(i));
      if (rows <= room) {
        room -= rows;
        fitting.set(i);
      }
    }
    return fitting;
  }

  private Step giveUp(Both<Buckets> differing, Findings findings) {
    IntStream.range(0, differing.source().scope().size())
        .forEach(i -> findings.guess(differing, i));
    return read(findings);
  }

  private Step afterPairing(Inquiry.Pairing pairing, Both<Iterator<byte[]>> answers) {
    mismatches.restart(new Leniency(plan, pairing.findings().accepted));
    new DigestMerge(plan, pairing, answers, mismatches).run();
    Findings findings = pairing.findings();
    Both<Buckets> rest = pairing.rest();
    if (rest != null && rest.source().scope().size() > 0) {
      if (findings.differing() == 0) {
        return page(rest, findings);
      }
      findings.weight = 1 + (double) rows(rest) / (double) findings.paged;
      findings.guessed = true;
    }
    return closing
        .withoutHints(pairing.differing().source().scope(), findings)
        .orElseGet(() -> read(findings));
  }

  private Step afterSplit(Inquiry.Splitting splitting, Both<Buckets> finer) {
    Both<Buckets> before = splitting.differing();
    Scope coarse = before.source().scope();
    Scope fine = finer.source().scope();
    Both<Buckets> now = finer.map(buckets -> buckets.within(coarse));
    var still = new BitSet();
    for (int i = 0; i < coarse.size(); i++) {
      int index = i;
      still.set(
          i,
          splitting
              .findings()
              .heldStill(before, i, side -> Findings.Total.of(now.get(side), index)));
    }
    Both<Buckets> differing =
        keep(
            finer,
            i ->
                still.get(i >> (fine.bits() - coarse.bits()))
                    && !finer.source().agrees(finer.target(), i));
    boolean oneBucketTooBig =
        rows(differing) / Math.max(1, differing.source().scope().size()) > budget.digests(plan);
    return narrow(
        differing,
        splitting.splits(),
        rows(differing) <= rows(before) / 2 || oneBucketTooBig,
        splitting.findings());
  }

  /** Clears the buckets that look like tolerated noise, and goes on with the others. */
  private Step afterScreening(Both<ByteReader> answers) {
    Both<Buckets> differing = firstDiffering();
    List<Plan.Pair> tolerant = plan.tolerant();
    Findings findings = Findings.of(plan);
    findings.screened = true;
    var suspect = new BitSet();
    for (int i = 0; i < differing.source().scope().size(); i++) {
      Both<Summary> summaries = answers.map(in -> Summary.read(in, tolerant.size()));
      suspect.set(
          i,
          findings.heldStill(
                  differing,
                  i,
                  side ->
                      new Findings.Total(summaries.get(side).count(), summaries.get(side).sum()))
              && !summaries.source().resembles(summaries.target(), tolerant));
    }
    findings.beyondTolerance = !suspect.isEmpty();
    return narrow(keep(differing, suspect::get), 0, false, findings);
  }

  private Step read(Findings findings) {
    Both<Look> looks = Both.of(side -> findings.rowsToRead(side, plan));
    return looks.source().asksNothing() && looks.target().asksNothing()
        ? afterReading(findings, Both.of(side -> new byte[0]))
        : new Step.Ask(looks, new Inquiry.Reading(findings));
  }

  private Step afterReading(Findings findings, Both<byte[]> rows) {
    var evidence = new Evidence(plan, findings, rows);
    return closing
        .clearing(findings, evidence)
        .map(again -> narrow(firstDiffering(), 0, true, again))
        .orElseGet(() -> closing.next(findings, evidence, rows));
  }

  private Both<Buckets> firstDiffering() {
    Both<Buckets> measured = measurements.map(Measurement::buckets);
    Scope common =
        Scope.ALL.split(
            Math.min(measured.source().scope().bits(), measured.target().scope().bits()));
    Both<Buckets> folded = measured.map(buckets -> buckets.within(common));
    return keep(folded, i -> !folded.source().agrees(folded.target(), i));
  }

  private static Both<Buckets> keep(Both<Buckets> buckets, IntPredicate index) {
    Scope kept = buckets.source().scope().filter(index);
    return buckets.map(side -> side.within(kept));
  }

  private static Step ask(Look look, Inquiry inquiry) {
    return new Step.Ask(new Both<>(look, look), inquiry);
  }

  private static long rows(Both<Buckets> buckets) {
    return Math.max(buckets.source().rows(), buckets.target().rows());
  }

  /** Rounded up. */
  private static int log2(long n) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, n) - 1);
  }

  private static byte[] join(Iterator<byte[]> chunks) {
    var whole = new ByteWriter();
    chunks.forEachRemaining(chunk -> whole.put(chunk, 0, chunk.length));
    return whole.copy();
  }
}
