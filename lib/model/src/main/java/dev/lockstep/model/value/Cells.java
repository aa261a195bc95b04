package dev.lockstep.model.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.HexFormat;

/**
 * The canonical bytes of a value: a tag, then its content. Equal values have equal bytes, and each
 * cell says where it ends, so no two different rows share an encoding.
 */
public final class Cells {
  public static final int NULL = 0;

  /** A scale byte and an unscaled long. */
  public static final int SMALL = 1;

  /** The digits of a number too long for {@link #SMALL}. */
  public static final int BIG = 2;

  public static final int REAL = 3;
  public static final int MOMENT = 4;

  /** UTF-8 text, canonical JSON, or binary content. */
  public static final int BYTES = 5;

  /** Text that is no value of its column's kind. */
  public static final int ODD = 6;

  private static final int MAX_SMALL_SCALE = 18;
  private static final int LONGEST_SHOWN = 600;
  private static final int SHOWN_AT_EACH_END = 200;

  private Cells() {}

  public static void putNull(ByteWriter out) {
    out.putByte(NULL);
  }

  /** The scale must be between 0 and 18. */
  public static void putNumber(ByteWriter out, long unscaled, int scale) {
    long digits = unscaled;
    int places = scale;
    while (places > 0 && digits % 10 == 0) {
      digits /= 10;
      places--;
    }
    out.putTagged(SMALL, places, digits);
  }

  public static void putNumber(ByteWriter out, BigDecimal number) {
    BigDecimal canonical = Numbers.canonical(number);
    if (canonical.scale() <= MAX_SMALL_SCALE && canonical.unscaledValue().bitLength() < Long.SIZE) {
      putNumber(out, canonical.unscaledValue().longValue(), canonical.scale());
    } else {
      out.putByte(BIG);
      out.putText(canonical.toPlainString());
    }
  }

  public static void putReal(ByteWriter out, double number) {
    out.putByte(REAL);
    // Adding zero turns -0 into 0, and doubleToLongBits gives all NaNs one pattern.
    out.putLong(Double.doubleToLongBits(number + 0.0));
  }

  public static void putMoment(ByteWriter out, long second, int micro) {
    out.putByte(MOMENT);
    out.putLong(second);
    out.putInt(micro);
  }

  public static void putBytes(ByteWriter out, byte[] bytes, int offset, int length) {
    out.putTagged(BYTES, bytes, offset, length);
  }

  public static void putOdd(ByteWriter out, String text) {
    out.putByte(ODD);
    out.putText(text);
  }

  /** Bytes go in as the text that shows them. */
  public static void write(Value value, ByteWriter out) {
    switch (value) {
      case Value.Decimal(BigDecimal number) -> putNumber(out, number);
      case Value.Real(double number) -> putReal(out, number);
      case Value.Moment(long second, int micro) -> putMoment(out, second, micro);
      case Value.Text(String text) -> {
        out.putByte(BYTES);
        out.putText(text);
      }
      case Value.Null _ -> putNull(out);
    }
  }

  public static Value read(ByteReader in, Kind kind) {
    int tag = in.getByte();
    return switch (tag) {
      case NULL -> new Value.Null();
      case SMALL -> {
        int scale = in.getByte();
        yield new Value.Decimal(BigDecimal.valueOf(in.getLong(), scale));
      }
      case BIG -> new Value.Decimal(new BigDecimal(in.getText()));
      case REAL -> new Value.Real(Double.longBitsToDouble(in.getLong()));
      case MOMENT -> new Value.Moment(in.getLong(), in.getInt());
      case BYTES -> new Value.Text(kind == Kind.BINARY ? hex(in) : in.getText());
      case ODD -> new Value.Text(in.getText());
      default -> throw new Problem("a value has the unknown tag " + tag);
    };
  }

  /**
   * Copies one cell for display. A long one keeps its two ends, its length and its hash, so it
   * stays small, and still differs from every other value.
   */
  public static void abridge(byte[] row, int from, int to, Kind kind, ByteWriter out) {
    if (to - from <= LONGEST_SHOWN || row[from] == BIG) {
      out.put(row, from, to - from);
      return;
    }
    var in = new ByteReader().at(row, from + 1);
    int length = in.getSize();
    int start = in.position();
    String middle = Abridged.middle(row, start, length);
    int head = start + SHOWN_AT_EACH_END;
    int tail = to - SHOWN_AT_EACH_END;
    if (kind == Kind.BINARY) {
      putOdd(
          out,
          "\\x"
              + HexFormat.of().formatHex(row, start, head)
              + middle
              + HexFormat.of().formatHex(row, tail, to));
    } else {
      head = characterStart(row, head, start);
      tail = characterStart(row, tail, head);
      putOdd(
          out,
          new String(row, start, head - start, UTF_8)
              + middle
              + new String(row, tail, to - tail, UTF_8));
    }
  }

  /** Text or bytes as {@link #abridge} shows them. */
  public static Value shown(byte[] content, Kind kind) {
    var whole = new ByteWriter();
    putBytes(whole, content, 0, content.length);
    var abridged = new ByteWriter();
    abridge(whole.array(), 0, whole.size(), kind, abridged);
    return read(new ByteReader(abridged.array()), kind);
  }

  private static int characterStart(byte[] utf8, int near, int floor) {
    int at = near;
    while (at > floor && (utf8[at] & 0xC0) == 0x80) {
      at--;
    }
    return at;
  }

  private static String hex(ByteReader in) {
    int length = in.getSize();
    in.skip(length);
    return "\\x" + HexFormat.of().formatHex(in.array(), in.position() - length, in.position());
  }
}
