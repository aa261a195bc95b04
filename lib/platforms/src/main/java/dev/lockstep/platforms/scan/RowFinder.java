package dev.lockstep.platforms.scan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.row.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Answers {@link Look.Rows}: reads the values of the rows that have certain hashes. */
final class RowFinder {
  private static final int SCOPE_BITS = 18;

  private final RowSource source;
  private final List<Scan.Field> fields;
  private final List<Slice> slice;
  private final Scope buckets;
  private final long[] wanted;
  private final BitSet found = new BitSet();
  private final ByteWriter answer = new ByteWriter();

  RowFinder(RowSource source, List<Slice> slice, Look.Rows look) {
    this.source = source;
    this.slice = slice;
    fields = source.fields();
    wanted = look.rows().stream().mapToLong(RowId::row).distinct().sorted().toArray();
    buckets =
        new Scope(
            SCOPE_BITS,
            look.rows().stream()
                .mapToLong(row -> Scope.bucketOf(row.key(), SCOPE_BITS))
                .distinct()
                .sorted()
                .toArray());
  }

  /**
   * Looks the rows up by what the kept digests say of their keys, and reads all only if that misses
   * some.
   */
  Chunks find(DigestLog kept) {
    if (wanted.length > 0) {
      List<String> conditions =
          new Locator(source.scan()).conditions(privateParts(kept), source.engine().dialect());
      if (!conditions.isEmpty()) {
        read(conditions);
      }
      if (found.cardinality() < wanted.length) {
        read(List.of());
      }
    }
    return Chunks.of(answer.copy());
  }

  private List<byte[]> privateParts(DigestLog kept) {
    var finder = buckets.finder();
    Map<Long, byte[]> parts = new HashMap<>();
    for (DigestCursor digest = kept.cursor(); digest.next(); ) {
      if (finder.applyAsInt(digest.key()) >= 0 && Arrays.binarySearch(wanted, digest.row()) >= 0) {
        parts.put(digest.row(), digest.privatePart());
      }
    }
    return List.copyOf(parts.values());
  }

  private void read(List<String> conditions) {
    if (!source.scan().table().pushesDown()) {
      var hasher = new RowHasher(source.scan());
      source.read(slice, conditions, (row, unused) -> offer(hasher.row(row), row));
      return;
    }
    var table = new HashedTable(source, slice);
    var in = new ByteReader();
    // As text, since the lowest long is no literal on every engine.
    String hashes =
        LongStream.of(wanted).mapToObj(Long::toString).collect(joining("', '", " in ('", "')"));
    source.select(
        Stream.concat(fields.stream(), Stream.of(HashedTable.hashField(table.row))).toList(),
        table.from(buckets, fields, conditions) + " and " + table.sql.asText(table.row) + hashes,
        row -> offer(table.hash(row, fields.size(), in), row));
  }

  private void offer(long hash, Row row) {
    int index = Arrays.binarySearch(wanted, hash);
    if (index >= 0 && !found.get(index)) {
      found.set(index);
      answer.putLong(hash);
      for (int i = 0; i < fields.size(); i++) {
        Cells.abridge(row.array(), row.start(i), row.start(i + 1), fields.get(i).kind(), answer);
      }
    }
  }
}
