package dev.lockstep.platforms.postgres;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Reads the rows of a binary COPY. The server sends each row as one message. */
final class PostgresCopyDecoder {
  private static final int SIGNATURE_AND_FLAGS = 15;
  private static final long EPOCH_2000 = 946_684_800;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int INFINITY = 0xD000;
  private static final int MINUS_INFINITY = 0xF000;
  private static final int GROUP = 10_000;
  private static final int GROUPS_IN_A_LONG = 4;

  private final PostgresType[] types;
  private final ByteReader in = new ByteReader();
  private boolean started;

  PostgresCopyDecoder(List<Column> columns) {
    types = columns.stream().map(PostgresType::sent).toArray(PostgresType[]::new);
  }

  /** Returns false for the trailer, which is no row. */
  boolean decode(byte[] message, Row row) {
    in.at(message, 0);
    if (!started) {
      started = true;
      in.skip(SIGNATURE_AND_FLAGS);
      in.skip(in.getInt());
    }
    if (in.getShort() < 0) {
      return false;
    }
    for (int i = 0; i < types.length; i++) {
      CellWriter cell = row.cell(i);
      int length = in.getInt();
      if (length < 0) {
        cell.absent();
      } else {
        value(types[i], length, cell);
      }
    }
    return true;
  }

  private void value(PostgresType type, int length, CellWriter cell) {
    switch (type) {
      case BOOL -> cell.number(in.getByte(), 0);
      case INT2 -> cell.number(in.getShort(), 0);
      case INT4 -> cell.number(in.getInt(), 0);
      case INT8 -> cell.number(in.getLong(), 0);
      case NUMERIC -> numeric(cell);
      case FLOAT4 -> cell.real(Float.intBitsToFloat(in.getInt()));
      case FLOAT8 -> cell.real(Double.longBitsToDouble(in.getLong()));
      case UUID -> cell.text(new java.util.UUID(in.getLong(), in.getLong()).toString());
      case DATE -> {
        int day = in.getInt();
        if (day == Integer.MAX_VALUE || day == Integer.MIN_VALUE) {
          infinite(day, cell);
        } else {
          cell.moment(EPOCH_2000 + (long) day * Times.SECONDS_A_DAY, 0);
        }
      }
      case TIMESTAMP, TIMESTAMPTZ -> micros(EPOCH_2000, in.getLong(), cell);
      case TIME -> micros(0, in.getLong(), cell);
      case TEXT, BPCHAR, BYTEA -> {
        cell.text(in.array(), in.position(), length);
        in.skip(length);
      }
    }
  }

  private static void micros(long epoch, long micros, CellWriter cell) {
    if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
      infinite(micros, cell);
    } else {
      cell.moment(
          epoch + Math.floorDiv(micros, Times.MICROS_A_SECOND),
          Math.floorMod(micros, Times.MICROS_A_SECOND));
    }
  }

  private static void infinite(long sign, CellWriter cell) {
    cell.odd(sign < 0 ? "-infinity" : "infinity");
  }

  /** Groups of four decimal digits; the first is worth 10,000 to the power of the weight. */
  private void numeric(CellWriter cell) {
    int groups = Short.toUnsignedInt(in.getShort());
    int weight = in.getShort();
    int sign = Short.toUnsignedInt(in.getShort());
    in.skip(Short.BYTES);
    int fractionGroups = groups - weight - 1;
    if (sign == NAN) {
      cell.real(Double.NaN);
    } else if (sign == INFINITY || sign == MINUS_INFINITY) {
      cell.real(sign == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    } else if (groups <= GROUPS_IN_A_LONG
        && weight < GROUPS_IN_A_LONG
        && fractionGroups <= GROUPS_IN_A_LONG) {
      long digits = 0;
      for (int i = 0; i < Math.max(groups, weight + 1); i++) {
        digits = digits * GROUP + (i < groups ? in.getShort() : 0);
      }
      cell.number(sign == NEGATIVE ? -digits : digits, 4 * Math.max(0, fractionGroups));
    } else {
      var digits = new StringBuilder(sign == NEGATIVE ? "-0" : "0");
      for (int i = 0; i < groups; i++) {
        digits.append(Integer.toString(GROUP + in.getShort()), 1, 5);
      }
      cell.number(new BigDecimal(new BigInteger(digits.toString()), 4 * fractionGroups));
    }
  }
}
