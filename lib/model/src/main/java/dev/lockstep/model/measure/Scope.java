package dev.lockstep.model.measure;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A set of buckets. A bucket holds the rows whose key hashes share their top bits. */
public final class Scope {
  public static final int MAX_BITS = 40;
  public static final Scope ALL = new Scope(0, new long[] {0});

  /** Up to so many bits, a map of all buckets fits in a cache. */
  private static final int MAPPED_BITS = 21;

  private final int bits;
  private final long[] ids;

  /** The ids must ascend. */
  public Scope(int bits, long[] ids) {
    this.bits = bits;
    this.ids = ids;
  }

  /** The finest buckets of these key hashes, which hold next to no other key. */
  public static Scope ofKeys(LongStream keyHashes) {
    return new Scope(
        MAX_BITS, keyHashes.map(key -> bucketOf(key, MAX_BITS)).distinct().sorted().toArray());
  }

  public static long bucketOf(long keyHash, int bits) {
    return bits == 0 ? 0 : keyHash >>> (Long.SIZE - bits);
  }

  public int bits() {
    return bits;
  }

  public int size() {
    return ids.length;
  }

  /** The part of all keys that it holds. */
  public double share() {
    return Math.scalb((double) ids.length, -bits);
  }

  public long id(int index) {
    return ids[index];
  }

  /** The position of a bucket in this scope, or a negative number. */
  public int indexOf(long id) {
    return Arrays.binarySearch(ids, id);
  }

  /** Whether every row of the other scope is in this one. */
  public boolean covers(Scope other) {
    return other.bits >= bits
        && Arrays.stream(other.ids).allMatch(id -> indexOf(id >>> (other.bits - bits)) >= 0);
  }

  public Scope filter(IntPredicate keepIndex) {
    return new Scope(
        bits, IntStream.range(0, ids.length).filter(keepIndex).mapToLong(i -> ids[i]).toArray());
  }

  /** Finds the position of a key hash's bucket, or a negative number; made for use on every row. */
  public LongToIntFunction finder() {
    if (bits <= MAPPED_BITS) {
      return mapped();
    }
    // Hashes spread evenly, so a table by their top bits leaves a bucket or two to search.
    int topBits = Math.min(bits, Integer.SIZE - Integer.numberOfLeadingZeros(ids.length));
    int[] starts = new int[(1 << topBits) + 1];
    for (long id : ids) {
      starts[(int) (id >>> (bits - topBits)) + 1]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    return keyHash -> {
      int top = (int) bucketOf(keyHash, topBits);
      return Arrays.binarySearch(ids, starts[top], starts[top + 1], bucketOf(keyHash, bits));
    };
  }

  /** A bit for each bucket there could be; a position is the count of those set before it. */
  private LongToIntFunction mapped() {
    long[] words = new long[(1 << bits) / Long.SIZE + 1];
    int[] before = new int[words.length];
    for (long id : ids) {
      words[(int) (id / Long.SIZE)] |= 1L << id;
    }
    for (int i = 1; i < words.length; i++) {
      before[i] = before[i - 1] + Long.bitCount(words[i - 1]);
    }
    return keyHash -> {
      int id = (int) bucketOf(keyHash, bits);
      long word = words[id / Long.SIZE];
      return ((word >>> id) & 1) == 0
          ? -1
          : before[id / Long.SIZE] + Long.bitCount(word & ((1L << id) - 1));
    };
  }

  /** The same rows, with each bucket cut into 2^moreBits. */
  public Scope split(int moreBits) {
    long[] finer = new long[ids.length << moreBits];
    Arrays.setAll(finer, i -> ids[i >> moreBits] << moreBits | (i & ((1 << moreBits) - 1)));
    return new Scope(bits + moreBits, finer);
  }

  void write(ByteWriter out) {
    out.putByte(bits);
    out.putCount(ids.length);
    for (int i = 0; i < ids.length; i++) {
      out.putCount(ids[i] - (i == 0 ? 0 : ids[i - 1]));
    }
  }

  static Scope read(ByteReader in) {
    int bits = in.getByte();
    int size = in.getSize();
    if (bits > MAX_BITS || size > in.array().length) {
      throw new Problem("a list of buckets is damaged");
    }
    long[] ids = new long[size];
    for (int i = 0; i < size; i++) {
      ids[i] = in.getCount() + (i == 0 ? 0 : ids[i - 1]);
    }
    return new Scope(bits, ids);
  }

  @JsonValue
  byte[] encode() {
    var out = new ByteWriter();
    write(out);
    return out.copy();
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Scope decode(byte[] bytes) {
    return read(new ByteReader(bytes));
  }
}
