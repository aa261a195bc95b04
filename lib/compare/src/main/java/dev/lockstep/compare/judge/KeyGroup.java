package dev.lockstep.compare.judge;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Settles the rows of one key that have no identical partner: first those within tolerance of each
 * other, then the rest as changed or one-sided.
 */
final class KeyGroup {
  /** Bounds the memory of the rows that wait. Each counts as its tolerant values and two more. */
  private static final int WAITING_CELLS = 1_000_000;

  private final Leniency leniency;
  private final boolean keyed;
  private final int tolerant;
  private final int firstTolerant;
  private final Mismatches mismatches;
  private final Set<Long> copies = new HashSet<>();
  private final int sampleSize;
  private final Both<Unpaired> waiting = Both.of(side -> new Unpaired());
  private final Both<List<RowId>> left = Both.of(side -> new ArrayList<>());
  private final @Nullable Leftovers leftovers;
  private long exact;
  private long leftOnSource;
  private long leftOnTarget;

  KeyGroup(Leniency leniency, int sampleSize, Mismatches mismatches) {
    this.leniency = leniency;
    keyed = leniency.plan().keyed();
    tolerant = leniency.plan().tolerant().size();
    firstTolerant = leniency.plan().pairs().size() - tolerant;
    this.sampleSize = sampleSize;
    this.mismatches = mismatches;
    leftovers = leniency.scattered().isEmpty() ? null : new Leftovers(leniency, firstTolerant);
  }

  /** Whether a known difference may have led to a row that both sides have. */
  boolean heedsShared() {
    return !leniency.accepted().isEmpty();
  }

  /** Takes such a row, in the order of the digests too. */
  void share(DigestCursor digest, Findings bucket) {
    enter(digest, bucket);
    requireNonNull(leftovers).share(digest.id(), digest.tolerant());
  }

  /** Notes that both sides have the row that comes next, and that it is one too many. */
  void markCopy(long row) {
    if (copies.size() < WAITING_CELLS) {
      copies.add(row);
    }
  }

  /** Rows must come in the order of their digests. */
  void add(Side side, DigestCursor digest, Findings bucket) {
    if (tolerant == 0) {
      leave(side, digest.id(), 1);
      return;
    }
    enter(digest, bucket);
    List<Value> values = digest.tolerant();
    Unpaired.Nearness near =
        (column, other) ->
            leniency.holds(
                firstTolerant + column,
                side.pick(values.get(column), other),
                side.pick(other, values.get(column)));
    Unpaired others = waiting.get(side.other());
    while (others.size() > 0 && !near.holds(0, others.first().values.get(0))) {
      leaveFirst(side.other());
    }
    Unpaired.Like partner = others.find(values, near);
    if (partner != null) {
      others.removeOne(partner);
      forgive(Both.of(each -> each == side ? values : partner.values), bucket);
      return;
    }
    bucket.guessed |= others.gaveUp();
    Unpaired own = waiting.get(side);
    own.add(digest.id(), values);
    if (own.size() > mostWaiting()) {
      // Its partner could still have come, so the count may be too high.
      bucket.guessed |= near.holds(0, own.first().values.get(0));
      leaveFirst(side);
    }
  }

  /** Ends the key. Samples go to the bucket while they and those of earlier buckets are too few. */
  void close(Findings bucket, Findings earlier) {
    leaveAll(bucket);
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
        RowId row = rows.get((int) i);
        bucket.oneSided(side).add(row);
        if (copies.contains(row.row())) {
          bucket.copies.add(row.row());
        }
      }
      rows.clear();
    }
    leftOnSource = 0;
    leftOnTarget = 0;
    copies.clear();
  }

  /** Counts a pair of rows that are equal only within tolerances, or by known differences. */
  private void forgive(Both<List<Value>> values, Findings bucket) {
    boolean tolerated = false;
    boolean excused = false;
    for (int i = 0; i < tolerant; i++) {
      Value source = values.source().get(i);
      Value target = values.target().get(i);
      if (!leniency.plan().pairs().get(firstTolerant + i).accepts(source, target)) {
        excused = true;
        bucket.excused.merge(
            leniency.excuse(firstTolerant + i, source, target).orElseThrow(), 1L, Long::sum);
      } else if (!source.equals(target)) {
        tolerated = true;
        bucket.toleratedColumns.add(i);
      }
    }
    bucket.excusedRows += excused ? 1 : 0;
    bucket.tolerated += tolerated || !excused ? 1 : 0;
  }

  private void enter(DigestCursor digest, Findings bucket) {
    boolean full = leftovers != null && leftovers.size() > mostWaiting();
    if (digest.exact() != exact || full) {
      bucket.guessed |= digest.exact() == exact;
      leaveAll(bucket);
      exact = digest.exact();
    }
  }

  private int mostWaiting() {
    return WAITING_CELLS / (tolerant + 2);
  }

  private void leaveAll(Findings bucket) {
    for (Side side : Side.values()) {
      while (waiting.get(side).size() > 0) {
        leaveFirst(side);
      }
    }
    if (leftovers != null
        && !leftovers.settle(
            pair -> forgive(pair, bucket), (side, like) -> leave(side, like.id, like.count))) {
      bucket.guessed = true;
    }
  }

  private void leaveFirst(Side side) {
    Unpaired.Like first = waiting.get(side).removeFirst();
    if (leftovers != null) {
      leftovers.add(side, first);
    } else {
      leave(side, first.id, first.count);
    }
  }

  private void leave(Side side, RowId id, long count) {
    mismatches.add(side, id, count);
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
