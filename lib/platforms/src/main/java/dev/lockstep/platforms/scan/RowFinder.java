package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.digest.DigestLog;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers {@link Look.Rows}: reads the values of the rows that have certain hashes. */
final class RowFinder {
  private final RowSource source;
  private final List<Slice> slice;
  private final RowHasher hasher;
  private final long[] wanted;
  private final BitSet found = new BitSet();
  private final ByteWriter answer = new ByteWriter();

  RowFinder(RowSource source, List<Slice> slice, Look.Rows look) {
    this.source = source;
    this.slice = slice;
    hasher = new RowHasher(source.scan());
    wanted = look.rows().stream().mapToLong(RowId::row).distinct().sorted().toArray();
  }

  /**
   * Looks the rows up by what the kept digests say of their keys, and reads all only if that misses
   * some.
   */
  Chunks find(List<DigestLog> kept) {
    List<String> conditions =
        new Locator(source.scan()).conditions(privateParts(kept), source.engine().dialect());
    if (!conditions.isEmpty()) {
      read(conditions);
    }
    if (found.cardinality() < wanted.length) {
      read(List.of());
    }
    return Chunks.of(answer.copy());
  }

  private List<byte[]> privateParts(List<DigestLog> kept) {
    Map<Long, byte[]> parts = new HashMap<>();
    for (DigestLog log : wanted.length == 0 ? List.<DigestLog>of() : kept) {
      for (DigestCursor digest = log.cursor(); digest.next(); ) {
        if (Arrays.binarySearch(wanted, digest.row()) >= 0) {
          parts.put(digest.row(), digest.privatePart());
        }
      }
    }
    return List.copyOf(parts.values());
  }

  private void read(List<String> conditions) {
    List<Scan.Field> fields = source.scan().fields();
    source.read(
        slice,
        conditions,
        (row, unused) -> {
          int index = Arrays.binarySearch(wanted, hasher.row(row));
          if (index >= 0 && !found.get(index)) {
            found.set(index);
            answer.putLong(wanted[index]);
            for (int i = 0; i < fields.size(); i++) {
              Cells.abridge(
                  row.array(), row.start(i), row.start(i + 1), fields.get(i).kind(), answer);
            }
          }
        });
  }
}
