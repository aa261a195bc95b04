package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Settles the rows of one key that have no identical partner: first those within tolerance of each
 * other, then the rest as changed or one-sided.
 */
final class KeyGroup {
  /** Bounds the memory of the rows that wait. Each counts as its tolerant values and two more. */
  private static final int WAITING_CELLS = 1_000_000;

  private final boolean keyed;
  private final List<Plan.Pair> tolerant;
  private final int sampleSize;
  private final Both<Unpaired> waiting = Both.of(side -> new Unpaired());
  private final Both<List<RowId>> left = Both.of(side -> new ArrayList<>());
  private long exact;
  private long leftOnSource;
  private long leftOnTarget;

  KeyGroup(Plan plan, int sampleSize) {
    keyed = plan.keyed();
    tolerant = plan.tolerant();
    this.sampleSize = sampleSize;
  }

  /** Rows must come in the order of their digests. */
  void add(Side side, DigestCursor digest, Findings bucket) {
    if (tolerant.isEmpty()) {
      leave(side, digest.id(), 1);
      return;
    }
    if (digest.exact() != exact) {
      leaveAll();
      exact = digest.exact();
    }
    List<Value> values = digest.tolerant();
    Unpaired.Nearness near =
        (column, other) ->
            tolerant
                .get(column)
                .accepts(
                    side.pick(values.get(column), other), side.pick(other, values.get(column)));
    Unpaired others = waiting.get(side.other());
    while (others.size() > 0 && !near.holds(0, others.first().values.get(0))) {
      leaveFirst(side.other());
    }
    Unpaired.Like partner = others.find(values, near);
    if (partner != null) {
      others.remove(partner, 1);
      bucket.tolerated++;
      IntStream.range(0, tolerant.size())
          .filter(i -> !values.get(i).equals(partner.values.get(i)))
          .forEach(bucket.toleratedColumns::add);
      return;
    }
    bucket.guessed |= others.gaveUp();
    Unpaired own = waiting.get(side);
    own.add(digest.id(), values);
    if (own.size() > WAITING_CELLS / (tolerant.size() + 2)) {
      // Its partner could still have come, so the count may be too high.
      bucket.guessed |= near.holds(0, own.first().values.get(0));
      leaveFirst(side);
    }
  }

  /** Ends the key. Samples go to the bucket while they and those of earlier buckets are too few. */
  void close(Findings bucket, Findings earlier) {
    leaveAll();
    long pairs = keyed ? Math.min(leftOnSource, leftOnTarget) : 0;
    bucket.changed += pairs;
    bucket.onlySource += leftOnSource - pairs;
    bucket.onlyTarget += leftOnTarget - pairs;
    for (int i = 0;
        i < pairs && bucket.changedRows.size() + earlier.changedRows.size() < sampleSize;
        i++) {
      bucket.changedRows.add(new Both<>(left.source().get(i), left.target().get(i)));
    }
    for (Side side : Side.values()) {
      List<RowId> rows = left.get(side);
      for (long i = pairs;
          i < rows.size()
              && bucket.oneSided(side).size() + earlier.oneSided(side).size() < sampleSize;
          i++) {
        bucket.oneSided(side).add(rows.get((int) i));
      }
      rows.clear();
    }
    leftOnSource = 0;
    leftOnTarget = 0;
  }

  private void leaveAll() {
    for (Side side : Side.values()) {
      while (waiting.get(side).size() > 0) {
        leaveFirst(side);
      }
    }
  }

  private void leaveFirst(Side side) {
    Unpaired.Like first = waiting.get(side).first();
    leave(side, first.id, first.count);
    waiting.get(side).remove(first, first.count);
  }

  private void leave(Side side, RowId id, long count) {
    if (side == Side.SOURCE) {
      leftOnSource += count;
    } else {
      leftOnTarget += count;
    }
    for (long i = 0; i < count && left.get(side).size() < sampleSize; i++) {
      left.get(side).add(id);
    }
  }
}
