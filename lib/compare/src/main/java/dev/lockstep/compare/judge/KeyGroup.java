package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Settles the rows of one key that have no identical partner: first those within tolerance of each
 * other, then the rest as changed or one-sided.
 */
final class KeyGroup {
  /** Rows come sorted by their tolerant values, so a row's partner is among the last few. */
  private static final int WINDOW = 1000;

  private record Waiting(RowId id, long exact, List<Value> values) {}

  private final boolean keyed;
  private final List<Plan.Pair> tolerant;
  private final int sampleSize;
  private final Both<Deque<Waiting>> waiting = Both.of(side -> new ArrayDeque<>());
  private final Both<List<RowId>> left = Both.of(side -> new ArrayList<>());
  private long leftOnSource;
  private long leftOnTarget;

  KeyGroup(Plan plan, int sampleSize) {
    keyed = plan.keyed();
    tolerant = plan.tolerant();
    this.sampleSize = sampleSize;
  }

  void add(Side side, DigestCursor digest, Findings bucket) {
    if (tolerant.isEmpty()) {
      leave(side, digest.id());
      return;
    }
    var row = new Waiting(digest.id(), digest.exact(), digest.tolerant());
    Deque<Waiting> others = waiting.get(side.other());
    while (!others.isEmpty() && !near(side, row, others.element(), 1)) {
      leave(side.other(), others.remove().id());
    }
    for (Iterator<Waiting> each = others.iterator(); each.hasNext(); ) {
      Waiting other = each.next();
      if (near(side, row, other, tolerant.size())) {
        each.remove();
        bucket.tolerated++;
        IntStream.range(0, tolerant.size())
            .filter(i -> !row.values().get(i).equals(other.values().get(i)))
            .forEach(bucket.toleratedColumns::add);
        return;
      }
    }
    Deque<Waiting> own = waiting.get(side);
    own.add(row);
    if (own.size() > WINDOW) {
      Waiting oldest = own.remove();
      // Its partner could still have come, so the count may be too high.
      bucket.guessed |= near(side, row, oldest, 1);
      leave(side, oldest.id());
    }
  }

  /** Ends the key. Samples go to the bucket while they and those of earlier buckets are too few. */
  void close(Findings bucket, Findings earlier) {
    for (Side side : Side.values()) {
      for (Deque<Waiting> rows = waiting.get(side); !rows.isEmpty(); ) {
        leave(side, rows.remove().id());
      }
    }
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

  /** Whether the exact columns are equal, and so many of the tolerant ones are within tolerance. */
  private boolean near(Side side, Waiting row, Waiting other, int columns) {
    List<Value> source = side.pick(row, other).values();
    List<Value> target = side.pick(other, row).values();
    return row.exact() == other.exact()
        && IntStream.range(0, columns)
            .allMatch(i -> tolerant.get(i).accepts(source.get(i), target.get(i)));
  }

  private void leave(Side side, RowId id) {
    if (side == Side.SOURCE) {
      leftOnSource++;
    } else {
      leftOnTarget++;
    }
    if (left.get(side).size() < sampleSize) {
      left.get(side).add(id);
    }
  }
}
