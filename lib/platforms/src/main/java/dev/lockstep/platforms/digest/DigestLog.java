package dev.lockstep.platforms.digest;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Row digests in the order they came. A few stay in memory; the rest go to a temporary file. */
public final class DigestLog implements AutoCloseable {
  private static final int BLOCK_BYTES = 60 << 10;

  private final Spill spill;
  private final List<Spill.Block> blocks = new ArrayList<>();
  private final ByteWriter tail = new ByteWriter();
  private long spilled;

  /** Several logs can share a file, so that a scan of many slices opens one. */
  public DigestLog(Spill spill) {
    this.spill = spill.retain();
  }

  /** A log with a file of its own, which is given up if the filling fails. */
  public static DigestLog filled(Consumer<DigestLog> fill) {
    var log = new DigestLog(new Spill());
    try {
      fill.accept(log);
      return log;
    } catch (RuntimeException | Error e) {
      log.close();
      throw e;
    }
  }

  /** Where to write the next digest, whole, in the layout that {@link DigestCursor} reads. */
  public ByteWriter next() {
    if (tail.size() >= BLOCK_BYTES) {
      blocks.add(spill.write(tail));
      spilled += tail.size();
      tail.clear();
    }
    return tail;
  }

  /** Adds a digest that is only two hashes. */
  public void add(long key, long row) {
    ByteWriter out = next();
    out.putLong(key);
    out.putLong(row);
    out.putCount(0);
    out.putCount(0);
  }

  /** Takes over the digests of a log that shares this one's file, and closes that log. */
  public void absorb(DigestLog other) {
    try (other) {
      blocks.addAll(other.blocks);
      spilled += other.spilled;
      next().put(other.tail.array(), 0, other.tail.size());
    }
  }

  public long bytes() {
    return spilled + tail.size();
  }

  public DigestCursor cursor() {
    return new DigestCursor(
        new Iterator<>() {
          private int index;

          @Override
          public boolean hasNext() {
            return index <= blocks.size();
          }

          @Override
          public byte[] next() {
            return index++ < blocks.size() ? spill.read(blocks.get(index - 1)) : tail.copy();
          }
        });
  }

  @Override
  public void close() {
    spill.release();
  }
}
