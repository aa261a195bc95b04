package dev.lockstep.platforms.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Ids;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The MD5 of a row as the text that SQL can build too, in {@code SqlRowText}. Each cell is a head,
 * a semicolon and a body. The head is empty for NULL; else it is a number, a float's bits, a time's
 * microseconds, or the length of a body of text or hex. So no two different rows have the same
 * text.
 */
public final class RowText implements CellHasher {
  static final long SAFE_SECONDS = Long.MAX_VALUE / Times.MICROS_A_SECOND - 1;
  private static final HexFormat HEX = HexFormat.of();

  private final Kind[] kinds;
  private final @Nullable Charset[] encodings;
  private final int[] bodies;
  private final int[] ends;
  private final ByteWriter out = new ByteWriter();
  private final ByteReader in = new ByteReader();
  private final Digits digits = new Digits();
  private final MessageDigest md5 = Ids.digest("MD5");

  RowText(List<Scan.Field> fields, String salt) {
    kinds = fields.stream().map(Scan.Field::kind).toArray(Kind[]::new);
    encodings =
        fields.stream()
            .map(field -> field.encoding() == null ? null : Charset.forName(field.encoding()))
            .toArray(Charset[]::new);
    bodies = new int[kinds.length];
    ends = new int[kinds.length + 1];
    text(salt);
    ends[0] = out.size();
  }

  @Override
  public void take(Row row) {
    out.truncate(ends[0]);
    in.at(row.array(), 0);
    for (int i = 0; i < kinds.length; i++) {
      int tag = in.getByte();
      int length = tag == Cells.BYTES ? in.getSize() : 0;
      Charset encoding = tag == Cells.BYTES ? encodings[i] : null;
      if (encoding == null) {
        head(tag, length, kinds[i]);
      } else {
        out.putByte('#');
      }
      out.putByte(';');
      bodies[i] = out.size();
      body(length, kinds[i]);
      if (encoding != null) {
        digestBody(bodies[i], encoding);
      }
      ends[i + 1] = out.size();
    }
  }

  @Override
  public long prefix(Row row, int cells) {
    return hash(0, ends[cells]);
  }

  @Override
  public long value(Row row, int cell, int offset, int length) {
    return hash(bodies[cell], ends[cell + 1]);
  }

  private long hash(int from, int to) {
    md5.update(out.array(), from, to - from);
    return new ByteReader(md5.digest()).getLong();
  }

  private void head(int tag, int length, Kind kind) {
    // Among floats, a number that no double stands for must not be taken for a float's bits.
    if (kind == Kind.FLOAT && (tag == Cells.SMALL || tag == Cells.BIG)) {
      out.putByte('d');
    }
    switch (tag) {
      case Cells.NULL -> {}
      case Cells.BYTES -> digits.write(length, 0, out);
      case Cells.SMALL -> {
        int scale = in.getByte();
        digits.write(in.getLong(), scale, out);
      }
      case Cells.BIG -> text(in.getText());
      case Cells.REAL -> {
        long bits = in.getLong();
        if (kind == Kind.FLOAT) {
          digits.write(bits, 0, out);
        } else {
          text(Double.toString(Double.longBitsToDouble(bits)));
        }
      }
      case Cells.MOMENT -> moment(in.getLong(), in.getInt());
      default -> text("?" + in.getText().replace("\\", "\\\\").replace(";", "\\,"));
    }
  }

  private void body(int length, Kind kind) {
    if (kind == Kind.BINARY) {
      for (int i = 0; i < length; i++) {
        int value = in.getByte();
        out.putByte(HEX.toHighHexDigit(value));
        out.putByte(HEX.toLowHexDigit(value));
      }
    } else {
      out.put(in.array(), in.position(), length);
      in.skip(length);
    }
  }

  /** Puts the body's MD5 in its place. */
  private void digestBody(int start, Charset encoding) {
    int length = out.size() - start;
    if (encoding.equals(UTF_8)) {
      md5.update(out.array(), start, length);
    } else {
      md5.update(new String(out.array(), start, length, UTF_8).getBytes(encoding));
    }
    out.truncate(start);
    text(HEX.formatHex(md5.digest()));
  }

  private void moment(long second, int micro) {
    if (Math.abs(second) < SAFE_SECONDS) {
      digits.write(second * Times.MICROS_A_SECOND + micro, 0, out);
    } else {
      text(
          BigDecimal.valueOf(second)
              .movePointRight(6)
              .add(BigDecimal.valueOf(micro))
              .toPlainString());
    }
  }

  private void text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    out.put(bytes, 0, bytes.length);
  }
}
