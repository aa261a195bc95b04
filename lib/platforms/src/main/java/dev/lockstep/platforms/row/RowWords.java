package dev.lockstep.platforms.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Hashes a row as {@code SqlRowWords} does, with no text made. Each cell gives a word, the xxHash64
 * of the value as Presto, Trino and Spark store it. The words are chained: each is XORed into the
 * hash so far, and that is hashed again.
 */
public final class RowWords implements CellHasher {
  public static final long START = 0x3C6EF372FE94F82BL;
  public static final long NULL = 0x510E527FADE682D1L;

  /** The bits of a word that go into its column's checksum: so few can be summed as they are. */
  public static final long IN_CHECKSUM = 0xFFFFFFFFL;

  /** A longer row is a chain of chains, since SQL can nest only so deep. */
  private static final int CHAIN = 16;

  private static final com.dynatrace.hash4j.hashing.Hasher64 XXH64 =
      com.dynatrace.hash4j.hashing.Hashing.xxh64();
  private static final long[] TENS = LongStream.iterate(1, n -> n * 10).limit(19).toArray();
  private static final int AS_DIGITS = -1;

  private final Kind[] kinds;
  private final int[] scales;
  private final long[] words;
  private final ByteReader in = new ByteReader();
  private final ByteWriter text = new ByteWriter();
  private final Digits digits = new Digits();

  RowWords(List<Scan.Field> fields) {
    kinds = fields.stream().map(Scan.Field::kind).toArray(Kind[]::new);
    scales =
        fields.stream().mapToInt(field -> requireNonNullElse(field.scale(), AS_DIGITS)).toArray();
    words = new long[kinds.length];
  }

  public static long hash(long value) {
    return XXH64.hashLongToLong(value);
  }

  public static long hash(String value) {
    return XXH64.hashBytesToLong(value.getBytes(UTF_8));
  }

  /** How many cells each link covers, in the chain of so many. */
  public static int link(int cells) {
    int link = 1;
    while (link * CHAIN < cells) {
      link *= CHAIN;
    }
    return link;
  }

  @Override
  public void take(Row row) {
    for (int i = 0; i < words.length; i++) {
      words[i] = word(row, i);
    }
  }

  @Override
  public long prefix(Row row, int cells) {
    return chain(0, cells);
  }

  @Override
  public long value(Row row, int cell, int offset, int length) {
    return words[cell] & IN_CHECKSUM;
  }

  private long chain(int from, int to) {
    int link = link(to - from);
    long hash = START;
    for (int i = from; i < to; i += link) {
      hash = hash(hash ^ (link == 1 ? words[i] : chain(i, Math.min(to, i + link))));
    }
    return hash;
  }

  private long word(Row row, int cell) {
    int tag = in.at(row.array(), row.start(cell)).getByte();
    boolean asDigits = kinds[cell] == Kind.NUMBER && scales[cell] == AS_DIGITS;
    return switch (tag) {
      case Cells.NULL -> NULL;
      case Cells.BYTES -> content();
      case Cells.SMALL -> asDigits ? digits() : unscaled(row, cell);
      case Cells.BIG -> asDigits ? content() : foreign(row, cell);
      case Cells.REAL -> kinds[cell] == Kind.FLOAT ? hash(in.getLong()) : foreign(row, cell);
      case Cells.MOMENT -> moment(row, cell);
      default -> kinds[cell].temporal() ? content() : foreign(row, cell);
    };
  }

  private long content() {
    int length = in.getSize();
    return XXH64.hashBytesToLong(in.array(), in.position(), length);
  }

  private long digits() {
    int scale = in.getByte();
    text.clear();
    digits.write(in.getLong(), scale, text);
    return XXH64.hashBytesToLong(text.array(), 0, text.size());
  }

  private long unscaled(Row row, int cell) {
    int zeros = scales[cell] - in.getByte();
    if (zeros < 0) {
      return foreign(row, cell);
    }
    long number = in.getLong();
    long product = number * TENS[zeros];
    return Math.multiplyHigh(number, TENS[zeros]) == product >> 63
        ? hash(product)
        : foreign(row, cell);
  }

  /** In days, milliseconds or microseconds. */
  private long moment(Row row, int cell) {
    long second = in.getLong();
    int micro = in.getInt();
    if (kinds[cell] == Kind.DATE) {
      return micro == 0 && second % Times.SECONDS_A_DAY == 0
          ? hash(second / Times.SECONDS_A_DAY)
          : foreign(row, cell);
    }
    if (scales[cell] == AS_DIGITS) {
      return Math.abs(second) < RowText.SAFE_SECONDS
          ? hash(second * Times.MICROS_A_SECOND + micro)
          : foreign(row, cell);
    }
    return micro % 1000 == 0 ? hash(second * 1000 + micro / 1000) : foreign(row, cell);
  }

  /** Of a value that the other side's column cannot hold, by a hash that SQL does not use. */
  private static long foreign(Row row, int cell) {
    return com.dynatrace.hash4j.hashing.Hashing.xxh3_64()
        .hashBytesToLong(row.array(), row.start(cell), row.start(cell + 1) - row.start(cell));
  }
}
