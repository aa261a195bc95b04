package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.row.CellHasher;
import dev.lockstep.platforms.row.Row;

/**
 * The hashes of a streamed row: over its key cells, over its exact cells too, and over them all.
 */
public final class RowHasher {
  private static final com.dynatrace.hash4j.hashing.Hasher64 SECOND =
      com.dynatrace.hash4j.hashing.Hashing.xxh3_64(1);

  private final Mask mask;
  private final CellHasher hasher;

  private final int keyEnd;
  private final int exactEnd;
  private final int end;

  RowHasher(Mask mask) {
    this.mask = mask;
    Scan scan = mask.scan();
    hasher = CellHasher.of(scan, mask.salt());
    keyEnd = scan.count(Role.KEY);
    exactEnd = keyEnd + scan.count(Role.EXACT);
    end = scan.fields().size();
  }

  /** Comes first for each row; the other hashes are of the row that was last given here. */
  long row(Row row) {
    hasher.take(row);
    return hasher.prefix(row, end);
  }

  long key(Row row, long rowHash) {
    return keyEnd == end ? rowHash : hasher.prefix(row, keyEnd);
  }

  /**
   * With the key hash, 128 bits: among billions of keys, 64 alone would show repeats that are none.
   */
  long secondKey(Row row) {
    return SECOND.hashBytesToLong(row.array(), 0, row.start(keyEnd));
  }

  /** The hash of a text or binary cell, whose content stands at this place in the row. */
  long value(Row row, int cell, int offset, int length) {
    return hasher.value(row, cell, offset, length);
  }

  /** The hash of all but the tolerant columns. */
  long exact(Row row) {
    return hasher.prefix(row, exactEnd);
  }

  /** Writes the sized part of a digest that is about tolerant columns. */
  void writeTolerant(Row row, long key, ByteWriter out) {
    mask.writeTolerant(row, exactEnd, key, exactEnd == end ? 0 : hasher.prefix(row, exactEnd), out);
  }
}
