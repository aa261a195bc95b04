package dev.lockstep.platforms.tally;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.digest.Spill;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts how often each value is in each of many pools, exactly and in bounded memory. What does
 * not fit is spread over a temporary file by its hash, and each part is then counted by itself.
 */
final class Census implements AutoCloseable {
  private static final com.dynatrace.hash4j.hashing.Hasher64 XXH3 =
      com.dynatrace.hash4j.hashing.Hashing.xxh3_64();
  private static final int PART_BITS = 8;

  /** While rows come, the table is small enough for a cache. */
  private static final int FIRST_ENTRIES = 1 << 14;

  private static final int MOST_ENTRIES = 1 << 19;
  private static final int MOST_BYTES = 24 << 20;

  /** Receives each value of each pool once. */
  interface Visitor {
    void visit(int pool, Entry entry);
  }

  /** The value that is being visited. */
  final class Entry {
    private int index;

    long count() {
      return counts[index];
    }

    ByteReader cells() {
      return reader.at(values.array(), starts[index]);
    }

    /** Whether another pool has the same value. */
    boolean isIn(int pool) {
      return slots[slot(pool, hashes[index], values.array(), starts[index], starts[index + 1])]
          != 0;
    }
  }

  private final int level;
  private final int[] slots;
  private final long[] hashes;
  private final long[] counts;
  private final int[] pools;
  private final int[] starts;
  private final ByteWriter values = new ByteWriter();
  private final ByteReader reader = new ByteReader();
  private final int[] spilled = new int[1 << PART_BITS];
  private List<DigestLog> parts = List.of();
  private int size;

  Census() {
    this(0, FIRST_ENTRIES);
  }

  private Census(int level, int entries) {
    this.level = level;
    slots = new int[Integer.highestOneBit(entries) * 4];
    hashes = new long[entries];
    counts = new long[entries];
    pools = new int[entries];
    starts = new int[entries + 1];
  }

  void add(int pool, byte[] cells, int from, int to) {
    add(pool, XXH3.hashBytesToLong(cells, from, to - from), cells, from, to, 1);
  }

  /** Ends the counting. */
  void each(Visitor visitor) {
    if (parts.isEmpty()) {
      var entry = new Entry();
      for (; entry.index < size; entry.index++) {
        visitor.visit(pools[entry.index], entry);
      }
      return;
    }
    spill();
    try (var next = new Census(level + 1, IntStream.of(spilled).max().orElseThrow())) {
      for (DigestLog part : parts) {
        for (DigestCursor digest = part.cursor(); digest.next(); ) {
          byte[] record = digest.privatePart();
          next.add(
              reader.at(record, 0).getInt(),
              digest.key(),
              record,
              Integer.BYTES,
              record.length,
              digest.row());
        }
        next.each(visitor);
        next.close();
        next.clear();
      }
    }
  }

  @Override
  public void close() {
    parts.forEach(DigestLog::close);
    parts = List.of();
    Arrays.fill(spilled, 0);
  }

  private void add(int pool, long hash, byte[] cells, int from, int to, long count) {
    int slot = slot(pool, hash, cells, from, to);
    if (slots[slot] != 0) {
      counts[slots[slot] - 1] += count;
      return;
    }
    if (size == hashes.length || values.size() > MOST_BYTES) {
      spill();
      slot = slot(pool, hash, cells, from, to);
    }
    hashes[size] = hash;
    counts[size] = count;
    pools[size] = pool;
    values.put(cells, from, to - from);
    starts[++size] = values.size();
    slots[slot] = size;
  }

  /** The one that holds the value, or else the free one where it belongs. */
  private int slot(int pool, long hash, byte[] cells, int from, int to) {
    int mask = slots.length - 1;
    for (int slot = ((int) hash + pool * 0x9E3779B9) & mask; ; slot = (slot + 1) & mask) {
      int i = slots[slot] - 1;
      if (i < 0
          || (hashes[i] == hash
              && pools[i] == pool
              && Arrays.equals(values.array(), starts[i], starts[i + 1], cells, from, to))) {
        return slot;
      }
    }
  }

  /** The pool has no say in the part, so that equal values of two pools meet again. */
  private void spill() {
    if ((level + 1) * PART_BITS > Long.SIZE) {
      throw new Problem("one value is in too many groups to count");
    }
    if (parts.isEmpty()) {
      var file = new Spill();
      parts = Stream.generate(() -> new DigestLog(file)).limit(spilled.length).toList();
    }
    for (int i = 0; i < size; i++) {
      int part = (int) Scope.bucketOf(hashes[i] << (level * PART_BITS), PART_BITS);
      spilled[part] = Math.min(spilled[part] + 1, MOST_ENTRIES);
      ByteWriter out = parts.get(part).next();
      out.putLong(hashes[i]);
      out.putLong(counts[i]);
      out.putCount(0);
      out.putCount((long) Integer.BYTES + starts[i + 1] - starts[i]);
      out.putInt(pools[i]);
      out.put(values.array(), starts[i], starts[i + 1] - starts[i]);
    }
    clear();
  }

  private void clear() {
    Arrays.fill(slots, 0);
    values.clear();
    size = 0;
  }
}
