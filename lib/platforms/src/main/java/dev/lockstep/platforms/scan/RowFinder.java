package dev.lockstep.platforms.scan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.row.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Answers {@link Look.Rows}: reads the values of the rows that have certain hashes. */
final class RowFinder {

  private final RowSource source;

  private final List<Slice> slice;
  private final List<Among> hints;
  private final Scope buckets;
  private final long[] wanted;
  private final BitSet found = new BitSet();
  private final ByteWriter answer = new ByteWriter();

  RowFinder(RowSource source, List<Slice> slice, Look.Rows look) {
    this.source = source;
    this.slice = slice;

    hints = look.hints();
    wanted = look.rows().stream().mapToLong(RowId::row).distinct().sorted().toArray();
    buckets = HashedRows.around(look.rows().stream().mapToLong(RowId::key));
  }

  /**
   * Looks the rows up by what the kept digests say of their keys, and reads all only if that misses
   * some.
   */
  Chunks find(DigestLog kept) {
    if (wanted.length > 0) {
      List<String> conditions =
          hints.isEmpty()
              ? new Locator(source.scan()).conditions(privateParts(kept), source.engine().dialect())
              : Locator.conditions(source, hints);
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
    // As text, since the lowest long is no literal on every engine.
    String hashes =
        LongStream.of(wanted).mapToObj(Long::toString).collect(joining("', '", " in ('", "')"));
    new HashedRows(source, slice)
        .read(
            buckets,
            conditions,
            table -> " and " + table.sql.asText(table.row) + hashes,
            (key, hash, row) -> offer(key, hash, row));
  }

  private void offer(long key, long hash, Row row) {
    int index = Arrays.binarySearch(wanted, hash);
    if (index >= 0 && !found.get(index)) {
      found.set(index);
      answer.putLong(hash);
      source.mask().show(row, key, true, answer);
    }
  }
}
