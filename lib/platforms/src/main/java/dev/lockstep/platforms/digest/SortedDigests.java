package dev.lockstep.platforms.digest;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongPredicate;

/** Digests in the order of {@link DigestCursor#order}, by an external sort in bounded memory. */
public final class SortedDigests implements Chunks {
  private static final int INDEX_BITS = 19;
  private static final int RUN_ROWS = 1 << INDEX_BITS;
  private static final int RUN_BYTES = 16 << 20;

  private final Spill spill = new Spill();
  private final List<DigestLog> runs = new ArrayList<>();
  private final PriorityQueue<DigestCursor> heads = new PriorityQueue<>(DigestCursor::order);
  private final ByteWriter buffer = new ByteWriter();

  /** Sorts the digests whose key hash passes the filter. */
  public SortedDigests(List<DigestLog> logs, LongPredicate keep) {
    this(logs, keep, false);
  }

  /** Sorts them all, and keeps their private parts. */
  public static SortedDigests whole(List<DigestLog> logs) {
    return new SortedDigests(logs, key -> true, true);
  }

  private SortedDigests(List<DigestLog> logs, LongPredicate keep, boolean whole) {
    int[] offsets = new int[256];
    int size = 0;
    for (DigestLog log : logs) {
      for (DigestCursor digest = log.cursor(); digest.next(); ) {
        if (!keep.test(digest.key())) {
          continue;
        }
        if (size == RUN_ROWS || buffer.size() >= RUN_BYTES) {
          writeRun(offsets, size);
          size = 0;
        } else if (size == offsets.length) {
          offsets = Arrays.copyOf(offsets, 2 * size);
        }
        offsets[size++] = buffer.size();
        if (whole) {
          digest.copyWholeTo(buffer);
        } else {
          digest.copyTo(buffer);
        }
      }
    }
    writeRun(offsets, size);
    runs.forEach(run -> advance(run.cursor()));
  }

  @Override
  public boolean hasNext() {
    return !heads.isEmpty();
  }

  @Override
  public byte[] next() {
    buffer.clear();
    while (!heads.isEmpty() && buffer.size() < Look.CHUNK_BYTES) {
      DigestCursor first = heads.remove();
      first.copyWholeTo(buffer);
      advance(first);
    }
    return buffer.copy();
  }

  @Override
  public void close() {
    runs.forEach(DigestLog::close);
  }

  private void advance(DigestCursor cursor) {
    if (cursor.next()) {
      heads.add(cursor);
    }
  }

  /**
   * Sorts plain longs, each the top of a key hash and a position; only ties need the full order.
   */
  private void writeRun(int[] offsets, int size) {
    var a = new DigestCursor(Collections.emptyIterator());
    var b = new DigestCursor(Collections.emptyIterator());
    byte[] bytes = buffer.array();
    long[] order = new long[size];
    Arrays.setAll(order, i -> ((a.at(bytes, offsets[i]).key() ^ Long.MIN_VALUE) & -RUN_ROWS) | i);
    Arrays.sort(order);
    var run = new DigestLog(spill);
    runs.add(run);
    for (int from = 0, to; from < size; from = to) {
      to = from + 1;
      while (to < size && order[to] >> INDEX_BITS == order[from] >> INDEX_BITS) {
        to++;
      }
      if (to == from + 1) {
        a.at(bytes, offsets[index(order[from])]).copyWholeTo(run.next());
      } else {
        Arrays.stream(order, from, to)
            .mapToObj(entry -> offsets[index(entry)])
            .sorted((x, y) -> DigestCursor.order(a.at(bytes, x), b.at(bytes, y)))
            .forEach(offset -> a.at(bytes, offset).copyWholeTo(run.next()));
      }
    }
    buffer.clear();
  }

  private static int index(long entry) {
    return (int) entry & (RUN_ROWS - 1);
  }
}
