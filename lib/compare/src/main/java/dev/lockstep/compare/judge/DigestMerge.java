package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Plan;
import java.util.Iterator;

/** Walks the two sides' sorted digests in step, bucket by bucket, in constant memory. */
final class DigestMerge {
  /** At least this many rows of each kind of difference are read, whatever the verdict shows. */
  private static final int ROWS_EXAMINED = 1000;

  /** Where a check settles, since it can read only those again. */
  private static final int ROWS_SETTLED = 5000;

  private final Both<Buckets> measured;
  private final Findings findings;
  private final Both<Walk> walks;
  private final KeyGroup group;
  private long key;

  DigestMerge(
      Plan plan, Inquiry.Pairing pairing, Both<Iterator<byte[]>> digests, Mismatches mismatches) {
    measured = pairing.differing();
    findings = pairing.findings();
    walks = digests.map(Walk::new);
    group =
        new KeyGroup(
            new Leniency(plan, findings.accepted),
            Math.max(findings.live ? ROWS_SETTLED : ROWS_EXAMINED, plan.samples()),
            mismatches);
  }

  /** Adds what it finds in the buckets that held still. */
  void run() {
    Scope scope = measured.source().scope();
    for (int i = 0; i < scope.size(); i++) {
      walks.source().enter(scope, i);
      walks.target().enter(scope, i);
      Findings bucket = mergeBucket();
      findings.vanished |= walks.source().count + walks.target().count == 0;
      if (findings.heldStill(measured, i, side -> walks.get(side).total())) {
        findings.add(bucket);
      }
    }
  }

  private Findings mergeBucket() {
    Walk source = walks.source();
    Walk target = walks.target();
    var bucket = new Findings();
    boolean anyEqual = false;
    long lastEqual = 0;
    while (source.inBucket() || target.inBucket()) {
      int order =
          !target.inBucket()
              ? -1
              : !source.inBucket() ? 1 : DigestCursor.order(source.digest, target.digest);
      if (order == 0) {
        anyEqual = true;
        lastEqual = source.digest.row();
        if (bucket.equalRows.size() + findings.equalRows.size() < ROWS_EXAMINED) {
          bucket.equalRows.add(source.digest.id());
        }
        if (group.heedsShared()) {
          enterKey(source, bucket);
          group.share(source.digest, bucket);
        }
        source.step();
        target.step();
        continue;
      }
      Side side = order < 0 ? Side.SOURCE : Side.TARGET;
      Walk walk = walks.get(side);
      enterKey(walk, bucket);
      if (anyEqual && walk.digest.row() == lastEqual) {
        group.markCopy(lastEqual);
      }
      group.add(side, walk.digest, bucket);
      walk.step();
    }
    group.close(bucket, findings);
    return bucket;
  }

  private void enterKey(Walk walk, Findings bucket) {
    if (walk.digest.key() != key) {
      group.close(bucket, findings);
      key = walk.digest.key();
    }
  }

  /** One side's digests, with the total of those passed in the current bucket. */
  private static final class Walk {
    final DigestCursor digest;
    private boolean more;
    private int bits;
    private long bucket;
    private long count;
    private long sum;

    Walk(Iterator<byte[]> chunks) {
      digest = new DigestCursor(chunks);
      more = digest.next();
    }

    void enter(Scope scope, int index) {
      bits = scope.bits();
      bucket = scope.id(index);
      count = 0;
      sum = 0;
    }

    boolean inBucket() {
      return more && Scope.bucketOf(digest.key(), bits) == bucket;
    }

    void step() {
      count++;
      sum += digest.row();
      more = digest.next();
    }

    Findings.Total total() {
      return new Findings.Total(count, sum);
    }
  }
}
