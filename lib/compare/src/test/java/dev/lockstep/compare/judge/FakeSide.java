package dev.lockstep.compare.judge;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Among;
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
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table in memory, which answers looks as a collector does, the slow and obvious way. */
final class FakeSide {
  /** A row's values, in the order of the plan's pairs, and its digest. */
  private record Held(List<Value> values, DigestCursor digest) {}

  private final Plan plan;
  private List<Held> rows;
  long bytesSent;

  /** The rows have their values in the order of the table's columns. */
  FakeSide(Plan plan, List<List<Value>> rows) {
    this.plan = plan;
    hold(rows);
  }

  void hold(List<List<Value>> table) {
    List<Integer> columns =
        plan.pairs().stream().map(pair -> plan.order().indexOf(pair.name())).toList();
    rows =
        table.stream()
            .map(row -> columns.stream().map(row::get).toList())
            .map(row -> new Held(row, digest(row)))
            .toList();
  }

  Measurement measure() {
    return new Measurement(
        plan.id(),
        Instant.EPOCH,
        buckets(Scope.ALL.split(Buckets.FIRST_BITS)).compact(),
        List.of(),
        0);
  }

  private void writeDigests(Scope scope, ByteWriter out) {
    digests()
        .filter(digest -> index(scope, digest) >= 0)
        .sorted(DigestCursor::order)
        .forEach(digest -> digest.copyTo(out));
  }

  Iterator<byte[]> answer(Look look) {
    var out = new ByteWriter();
    switch (look) {
      case Look.Split split -> {
        byte[] buckets = buckets(split.scope().split(split.moreBits())).encode();
        out.put(buckets, 0, buckets.length);
      }
      case Look.Digests wanted -> writeDigests(wanted.scope(), out);
      case Look.Slices _ -> throw new IllegalArgumentException("it has no slices");
      case Look.Again wanted -> writeDigests(wanted.scope(), out);
      case Look.Summaries wanted -> {
        List<Summary> summaries =
            Stream.generate(() -> new Summary(plan.tolerant().size()))
                .limit(wanted.scope().size())
                .toList();
        digests()
            .filter(digest -> index(wanted.scope(), digest) >= 0)
            .forEach(digest -> summaries.get(index(wanted.scope(), digest)).add(digest));
        summaries.forEach(summary -> summary.write(out));
      }
      case Look.Rows _, Look.Having _ -> {
        for (Held row : rows.stream().filter(wanted(look)).toList()) {
          out.putLong(row.digest().row());
          for (int i = 0; i < row.values().size(); i++) {
            write(row.values(), i, out);
          }
        }
      }
    }
    bytesSent += look instanceof Look.InScope ? out.size() : 0;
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
    return rows.stream().map(Held::digest);
  }

  private static Predicate<Held> wanted(Look look) {
    if (look instanceof Look.Having having) {
      Map<Integer, Set<Value>> values =
          having.conditions().stream().collect(Collectors.toMap(Among::column, Among::values));
      return row ->
          !values.isEmpty()
              && values.entrySet().stream()
                  .allMatch(it -> it.getValue().contains(row.values().get(it.getKey())));
    }
    Set<RowId> ids = new HashSet<>(((Look.Rows) look).rows());
    return row -> ids.remove(row.digest().id());
  }

  private DigestCursor digest(List<Value> row) {
    var cells = new ByteWriter();
    long key = 0;
    long exact = 0;
    int firstTolerant = 0;
    long hash = 1;
    for (int i = 0; i < row.size(); i++) {
      int from = cells.size();
      write(row, i, cells);
      for (int at = from; at < cells.size(); at++) {
        hash = (Long.rotateLeft(hash, 29) ^ cells.array()[at]) * 0x9E3779B97F4A7C15L;
      }
      hash = new SplittableRandom(hash).nextLong();
      Role role = plan.pairs().get(i).role();
      key = role == Role.KEY ? hash : key;
      exact = role == Role.TOLERANT ? exact : hash;
      firstTolerant = role == Role.TOLERANT ? firstTolerant : cells.size();
    }
    var out = new ByteWriter();
    out.putLong(key);
    out.putLong(hash);
    DigestCursor.writeTolerant(out, exact, cells.array(), firstTolerant, cells.size());
    out.putCount(0);
    return new DigestCursor(Collections.emptyIterator()).at(out.copy(), 0);
  }

  private void write(List<Value> row, int column, ByteWriter out) {
    if (plan.pairs().get(column).kind() == Kind.BINARY
        && row.get(column) instanceof Value.Text shown) {
      byte[] bytes = HexFormat.of().parseHex(shown.text().substring(2));
      Cells.putBytes(out, bytes, 0, bytes.length);
    } else {
      Cells.write(row.get(column), out);
    }
  }

  private static int index(Scope scope, DigestCursor digest) {
    return scope.indexOf(Scope.bucketOf(digest.key(), scope.bits()));
  }
}
