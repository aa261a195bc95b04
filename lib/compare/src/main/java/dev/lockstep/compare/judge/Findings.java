package dev.lockstep.compare.judge;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a drill-down has found so far. Its fields are its stored form. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class Findings {
  // Counted in the buckets that were examined.
  long changed;
  long onlySource;
  long onlyTarget;
  long tolerated;

  /** How many rows each counted row stands for; above 1 when only some buckets were examined. */
  double weight = 1;

  /** The positions, among the tolerant columns, of those in which a difference was tolerated. */
  Set<Integer> toleratedColumns = new TreeSet<>();

  // Samples, in the order of their hashes, which is as good as random.
  List<Both<RowId>> changedRows = new ArrayList<>();
  List<RowId> sourceRows = new ArrayList<>();
  List<RowId> targetRows = new ArrayList<>();

  /** Rows that both sides have, against which a pattern in the others stands out. */
  List<RowId> equalRows = new ArrayList<>();

  /** The hashes of those sampled rows that both sides have, but one more often. */
  Set<Long> copies = new TreeSet<>();

  /** Whether every row is being tried against the known differences, which are then those here. */
  boolean clearing;

  List<Explainer.Finding> accepted = List.of();

  /** How many rows each of them has cleared, by its position; and how many all have. */
  Map<Integer, Long> excused = new TreeMap<>();

  long excusedRows;

  /** The rows of the buckets that have been paired, where that takes several answers. */
  long paged;

  /** Whether too many rows differ to try each against the known differences. */
  boolean uncleared;

  /** Whether the tables may move, since the differing keys will be read again. */
  boolean live;

  /** How many rows differed before they were; 0 until then. */
  long settled;

  List<Among> hints = List.of();

  /** Whether some bucket is now empty on both sides. */
  boolean vanished;

  /** The sides that no longer hold what was measured. */
  Set<Side> moved = new TreeSet<>();

  /** Whether some counts are not known, but guessed. */
  boolean guessed;

  /** Whether buckets were cleared by their summaries, and not row by row. */
  boolean screened;

  /** Whether summaries showed differences that no tolerance covers. */
  boolean beyondTolerance;

  static Findings of(Plan plan) {
    var findings = new Findings();
    findings.live = plan.handling().settle() != null;
    return findings;
  }

  /** With what was forgiven so far, and none of the differences. */
  Findings forReadingAgain(Plan plan, long differed) {
    Findings later = of(plan);
    later.accepted = accepted;
    later.excused = excused;
    later.excusedRows = excusedRows;
    later.tolerated = tolerated;
    later.toleratedColumns = toleratedColumns;
    later.settled = differed;
    return later;
  }

  long differing() {
    return changed + onlySource + onlyTarget;
  }

  /** Whether the samples hold every differing row. */
  boolean allSampled() {
    return countedAll()
        && differing() == (long) changedRows.size() + sourceRows.size() + targetRows.size();
  }

  /** A count in the examined buckets, as one for the whole slice. */
  long scaled(long count) {
    return Math.round(weight * (double) count);
  }

  List<RowId> oneSided(Side side) {
    return side.pick(sourceRows, targetRows);
  }

  /** Counts a bucket whose rows cannot be examined, by the least that explains its difference. */
  void guess(Both<Buckets> buckets, int index) {
    guessed = true;
    long surplus = buckets.source().count(index) - buckets.target().count(index);
    onlySource += Math.max(0, surplus);
    onlyTarget += Math.max(0, -surplus);
    changed += surplus == 0 ? 1 : 0;
  }

  /** Whether both sides still hold a bucket as it was measured. If not, it is counted by guess. */
  boolean heldStill(Both<Buckets> measured, int index, Function<Side, Total> now) {
    if (live) {
      return true;
    }
    List<Side> movers =
        Stream.of(Side.values())
            .filter(side -> !now.apply(side).equals(Total.of(measured.get(side), index)))
            .toList();
    if (!movers.isEmpty()) {
      moved.addAll(movers);
      guess(measured, index);
    }
    return movers.isEmpty();
  }

  void add(Findings more) {
    changed += more.changed;
    onlySource += more.onlySource;
    onlyTarget += more.onlyTarget;
    tolerated += more.tolerated;
    guessed |= more.guessed;
    toleratedColumns.addAll(more.toleratedColumns);
    changedRows.addAll(more.changedRows);
    sourceRows.addAll(more.sourceRows);
    targetRows.addAll(more.targetRows);
    equalRows.addAll(more.equalRows);
    copies.addAll(more.copies);
    more.excused.forEach((known, rows) -> excused.merge(known, rows, Long::sum));
    excusedRows += more.excusedRows;
  }

  Stream<RowId> sampled(Side side) {
    return Stream.concat(changedRows.stream().map(pair -> pair.get(side)), oneSided(side).stream());
  }

  /** The equal rows are read from one side, and only if a pattern could show against them. */
  Look.Rows rowsToRead(Side side, Plan plan) {
    boolean spareSource =
        plan.tables().source().streaming() == Streaming.FORBID
            && plan.tables().target().streaming() != Streaming.FORBID;
    boolean withEqual =
        side == (spareSource ? Side.TARGET : Side.SOURCE)
            && (plan.handling().accept().isEmpty()
                ? plan.handling().causes() && changed + onlySource > 1
                : changed + onlySource > 0);
    return new Look.Rows(
        Stream.concat(sampled(side), withEqual ? equalRows.stream() : Stream.empty())
            .distinct()
            .toList(),
        hints);
  }

  /** The counts for the whole slice. Estimated or not, they add up to each side's rows. */
  Verdict.RowCounts counts(Both<Measurement> measurements, boolean keyed) {
    long source = measurements.source().rows();
    long target = measurements.target().rows();
    if (live && countedAll()) {
      // Rows have come and gone since the tables were measured, so only one total can stand.
      long equal = Math.max(0, source - changed - onlySource);
      return new Verdict.RowCounts(
          equal + changed + onlySource,
          equal + changed + onlyTarget,
          equal,
          changed,
          onlySource,
          onlyTarget,
          moved.isEmpty());
    }
    long shared = Math.min(source, target);
    long unpaired = Math.min(shared, scaled(Math.min(onlySource, onlyTarget)));
    long differing = Math.min(shared - unpaired, scaled(changed));
    if ((beyondTolerance || uncleared) && source == target && unpaired + differing == 0) {
      differing = 1;
    }
    if (!keyed) {
      unpaired += differing;
      differing = 0;
    }
    return new Verdict.RowCounts(
        source,
        target,
        shared - unpaired - differing,
        differing,
        source - shared + unpaired,
        target - shared + unpaired,
        countedAll() && moved.isEmpty());
  }

  private boolean countedAll() {
    return weight == 1 && !guessed && !screened;
  }

  /** A bucket's row count and sum of row hashes. */
  record Total(long count, long sum) {
    static Total of(Buckets buckets, int index) {
      return new Total(buckets.count(index), buckets.sum(index));
    }
  }
}
