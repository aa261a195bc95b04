package dev.lockstep.model.measure;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;

/**
 * The fingerprint: for each bucket, its row count and the sum of its row hashes modulo 2^64. A sum
 * keeps duplicates, which XOR would cancel.
 */
public final class Buckets {
  /** A first scan fills 4,096 buckets. */
  public static final int FIRST_BITS = 12;

  private static final int ROWS_A_SMALL_BUCKET = 16;

  private final Scope scope;

  /** Each count stands beside its sum, so that a row touches one cache line. */
  private final long[] totals;

  /** Empty buckets, to be filled with {@link #add}. */
  public Buckets(Scope scope) {
    this.scope = scope;
    totals = new long[2 * scope.size()];
  }

  public void add(int index, long count, long sum) {
    totals[2 * index] += count;
    totals[2 * index + 1] += sum;
  }

  public Scope scope() {
    return scope;
  }

  public long count(int index) {
    return totals[2 * index];
  }

  public long sum(int index) {
    return totals[2 * index + 1];
  }

  public long rows() {
    long rows = 0;
    for (int i = 0; i < scope.size(); i++) {
      rows += count(i);
    }
    return rows;
  }

  /** Whether a bucket is the same here and in other buckets of the same scope. */
  public boolean agrees(Buckets other, int index) {
    return count(index) == other.count(index) && sum(index) == other.sum(index);
  }

  /** These totals in a scope of the same or fewer bits. Rows outside it are left out. */
  public Buckets within(Scope coarser) {
    var folded = new Buckets(coarser);
    int shift = scope.bits() - coarser.bits();
    for (int i = 0; i < scope.size(); i++) {
      int index = count(i) == 0 ? -1 : coarser.indexOf(scope.id(i) >>> shift);
      if (index >= 0) {
        folded.add(index, count(i), sum(i));
      }
    }
    return folded;
  }

  /**
   * A whole fingerprint in no more buckets than its rows deserve, so that a small slice is a small
   * message.
   */
  public Buckets compact() {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(rows() / ROWS_A_SMALL_BUCKET);
    return bits >= scope.bits() ? this : within(Scope.ALL.split(bits));
  }

  @JsonValue
  public byte[] encode() {
    var out = new ByteWriter();
    scope.write(out);
    for (int i = 0; i < scope.size(); i++) {
      out.putCount(count(i));
      if (count(i) > 0) {
        out.putLong(sum(i));
      }
    }
    return out.copy();
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Buckets decode(byte[] bytes) {
    var in = new ByteReader(bytes);
    var buckets = new Buckets(Scope.read(in));
    for (int i = 0; i < buckets.scope.size(); i++) {
      long count = in.getCount();
      buckets.add(i, count, count > 0 ? in.getLong() : 0);
    }
    return buckets;
  }
}
