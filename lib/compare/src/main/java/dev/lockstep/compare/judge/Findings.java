package dev.lockstep.compare.judge;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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

  /** The sides that no longer hold what was measured. */
  Set<Side> moved = new TreeSet<>();

  /** Whether some counts are not known, but guessed. */
  boolean guessed;

  /** Whether buckets were cleared by their summaries, and not row by row. */
  boolean screened;

  /** Whether summaries showed differences that no tolerance covers. */
  boolean beyondTolerance;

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
  }

  Look.Rows rowsToRead(Side side) {
    return new Look.Rows(
        Stream.concat(changedRows.stream().map(pair -> pair.get(side)), oneSided(side).stream())
            .distinct()
            .toList());
  }

  /** The counts for the whole slice. Estimated or not, they add up to each side's rows. */
  Verdict.RowCounts counts(long source, long target, boolean keyed) {
    long shared = Math.min(source, target);
    long unpaired =
        Math.min(shared, Math.round(weight * (double) Math.min(onlySource, onlyTarget)));
    long differing = Math.min(shared - unpaired, Math.round(weight * (double) changed));
    if (beyondTolerance && source == target && unpaired + differing == 0) {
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
        weight == 1 && !guessed && !screened && moved.isEmpty());
  }

  /** A bucket's row count and sum of row hashes. */
  record Total(long count, long sum) {
    static Total of(Buckets buckets, int index) {
      return new Total(buckets.count(index), buckets.sum(index));
    }
  }
}
