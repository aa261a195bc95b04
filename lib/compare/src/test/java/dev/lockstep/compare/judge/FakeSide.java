package dev.lockstep.compare.judge;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.measure.Summary;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.value.Cells;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A table of (id, word, amount) in memory, which answers looks as a collector does, the slow and
 * obvious way.
 */
final class FakeSide {
  record Line(long id, long word, long amount) {}

  private final Plan plan;
  List<Line> lines;
  long bytesSent;

  FakeSide(Plan plan, List<Line> lines) {
    this.plan = plan;
    this.lines = lines;
  }

  Measurement measure() {
    return new Measurement(
        plan.id(),
        Instant.EPOCH,
        buckets(Scope.ALL.split(Buckets.FIRST_BITS)).compact(),
        List.of(),
        0);
  }

  Iterator<byte[]> answer(Look look) {
    var out = new ByteWriter();
    if (look instanceof Look.Split split) {
      byte[] buckets = buckets(split.scope().split(split.moreBits())).encode();
      out.put(buckets, 0, buckets.length);
    } else if (look instanceof Look.Digests digests) {
      digests()
          .filter(digest -> index(digests.scope(), digest) >= 0)
          .sorted(DigestCursor::order)
          .forEach(digest -> digest.copyTo(out));
    } else if (look instanceof Look.Summaries wanted) {
      List<Summary> summaries =
          Stream.generate(() -> new Summary(plan.tolerant().size()))
              .limit(wanted.scope().size())
              .toList();
      digests()
          .filter(digest -> index(wanted.scope(), digest) >= 0)
          .forEach(digest -> summaries.get(index(wanted.scope(), digest)).add(digest));
      summaries.forEach(summary -> summary.write(out));
    } else {
      Set<RowId> wanted = new HashSet<>(((Look.Rows) look).rows());
      for (Line line : lines) {
        if (wanted.remove(digest(line).id())) {
          out.putLong(digest(line).row());
          plan.pairs().forEach(pair -> Cells.putNumber(out, value(line, pair), 0));
        }
      }
    }
    bytesSent += look instanceof Look.Rows ? 0 : out.size();
    return List.of(out.copy()).iterator();
  }

  private Buckets buckets(Scope scope) {
    var buckets = new Buckets(scope);
    digests()
        .filter(digest -> index(scope, digest) >= 0)
        .forEach(digest -> buckets.add(index(scope, digest), 1, digest.row()));
    return buckets;
  }

  private Stream<DigestCursor> digests() {
    return lines.stream().map(this::digest);
  }

  private DigestCursor digest(Line line) {
    var tolerant = new ByteWriter();
    if (!plan.tolerant().isEmpty()) {
      tolerant.putLong(hash(line, Role.EXACT));
      plan.tolerant().forEach(pair -> Cells.putNumber(tolerant, value(line, pair), 0));
    }
    var out = new ByteWriter();
    out.putLong(hash(line, Role.KEY));
    out.putLong(hash(line, Role.TOLERANT));
    out.putSized(tolerant.array(), 0, tolerant.size());
    out.putCount(0);
    return new DigestCursor(Collections.emptyIterator()).at(out.copy(), 0);
  }

  private long hash(Line line, Role last) {
    long hash = 0;
    for (Plan.Pair pair : plan.pairs()) {
      hash =
          pair.role().compareTo(last) <= 0
              ? new SplittableRandom(hash * 31 + value(line, pair)).nextLong()
              : hash;
    }
    return hash;
  }

  private static long value(Line line, Plan.Pair pair) {
    return pair.name().equals("id")
        ? line.id()
        : pair.name().equals("word") ? line.word() : line.amount();
  }

  private static int index(Scope scope, DigestCursor digest) {
    return scope.indexOf(Scope.bucketOf(digest.key(), scope.bits()));
  }
}
