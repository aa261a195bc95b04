package dev.lockstep.platforms.digest;

import dev.lockstep.model.measure.Look;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The answer to a {@link Look}. It may hold a temporary file until it is closed. */
public interface Chunks extends Iterator<byte[]>, AutoCloseable {
  @Override
  default void close() {}

  static Chunks of(List<byte[]> chunks) {
    Iterator<byte[]> each = chunks.iterator();
    return new Chunks() {
      @Override
      public boolean hasNext() {
        return each.hasNext();
      }

      @Override
      public byte[] next() {
        return each.next();
      }
    };
  }

  /** Cuts one long answer into chunks. */
  static Chunks of(byte[] whole) {
    return of(
        IntStream.iterate(0, at -> at < whole.length, at -> at + Look.CHUNK_BYTES)
            .mapToObj(
                at -> Arrays.copyOfRange(whole, at, Math.min(whole.length, at + Look.CHUNK_BYTES)))
            .toList());
  }
}
