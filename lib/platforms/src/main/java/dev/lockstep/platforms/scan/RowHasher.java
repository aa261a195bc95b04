package dev.lockstep.platforms.scan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.row.Row;

/** The hashes of a row: XXH3 over its key cells, over its exact cells too, and over them all. */
final class RowHasher {
  private static final Hasher64 XXH3 = Hashing.xxh3_64();
  private static final Hasher64 SECOND = Hashing.xxh3_64(1);

  private final int keyEnd;
  private final int exactEnd;
  private final int end;

  RowHasher(Scan scan) {
    keyEnd = scan.count(Role.KEY);
    exactEnd = keyEnd + scan.count(Role.EXACT);
    end = scan.fields().size();
  }

  static long hash(byte[] bytes, int from, int to) {
    return XXH3.hashBytesToLong(bytes, from, to - from);
  }

  long key(Row row) {
    return hash(row.array(), 0, row.start(keyEnd));
  }

  /**
   * With the key hash, 128 bits: among billions of keys, 64 alone would show repeats that are none.
   */
  long secondKey(Row row) {
    return SECOND.hashBytesToLong(row.array(), 0, row.start(keyEnd));
  }

  long row(Row row) {
    return hash(row.array(), 0, row.start(end));
  }

  /** Writes the sized part of a digest that is about tolerant columns. */
  void writeTolerant(Row row, ByteWriter out) {
    if (exactEnd == end) {
      out.putCount(0);
      return;
    }
    int from = row.start(exactEnd);
    int length = row.start(end) - from;
    out.putCount(Long.BYTES + (long) length);
    out.putLong(hash(row.array(), 0, from));
    out.put(row.array(), from, length);
  }
}
