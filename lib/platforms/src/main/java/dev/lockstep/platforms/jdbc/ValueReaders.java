package dev.lockstep.platforms.jdbc;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.row.CellWriter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads values by the getters that lose nothing. Times come as java.time, which no zone or older
 * calendar has touched.
 */
final class ValueReaders {

  static final ValueReader TEXT = nullable(ResultSet::getString, ValueReaders::text);

  /** Digits below the microsecond compare as text, so the zeros that pad its fraction must go. */
  static final ValueReader PRINTED_TIMESTAMP =
      nullable(ResultSet::getString, (time, cell) -> cell.text(withoutPadding(time)));

  /** UTF-16, low byte first. A charset's decoder would replace half of a pair. */
  static final ValueReader UTF_16_UNITS = nullable(ResultSet::getBytes, ValueReaders::units);

  private interface Getter<T> {
    @Nullable T get(ResultSet result, int index) throws SQLException;
  }

  private ValueReaders() {}

  static ValueReader of(Column column) {
    return switch (column.family()) {
      case EXACT -> exact(column);
      case SINGLE -> nullable(ResultSet::getFloat, (value, cell) -> cell.real(value));
      case DOUBLE -> nullable(ResultSet::getDouble, (value, cell) -> cell.real(value));
      case UUID -> nullable(ResultSet::getString, (value, cell) -> cell.text(Names.fold(value)));
      case DATE ->
          object(
              LocalDate.class,
              (day, cell) -> moment(day.atStartOfDay().atOffset(ZoneOffset.UTC), cell));
      case TIMESTAMP ->
          object(LocalDateTime.class, (time, cell) -> moment(time.atOffset(ZoneOffset.UTC), cell));
      case INSTANT -> object(OffsetDateTime.class, ValueReaders::moment);
      case TIME ->
          column.type().endsWith("with time zone")
              ? object(
                  OffsetTime.class,
                  (time, cell) ->
                      clock(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime(), cell))
              : object(LocalTime.class, ValueReaders::clock);
      case BINARY ->
          nullable(ResultSet::getBytes, (value, cell) -> cell.text(value, 0, value.length));
      default -> TEXT;
    };
  }

  private static ValueReader exact(Column column) {
    return switch (column.type()) {
      case "boolean" ->
          nullable(ResultSet::getBoolean, (value, cell) -> cell.number(value ? 1 : 0, 0));
      case "decfloat" -> nullable(ResultSet::getString, ValueReaders::decimalFloat);
      default -> nullable(ResultSet::getBigDecimal, (value, cell) -> cell.number(value));
    };
  }

  private static void decimalFloat(String text, CellWriter cell) {
    if (text.endsWith("NaN")) {
      cell.real(Double.NaN);
    } else if (text.endsWith("Infinity")) {
      cell.real(Double.parseDouble(text));
    } else {
      cell.number(new BigDecimal(text));
    }
  }

  private static String withoutPadding(String time) {
    int end = time.length();
    while (time.charAt(end - 1) == '0') {
      end--;
    }
    return time.substring(0, time.charAt(end - 1) == '.' ? end - 1 : end);
  }

  private static void units(byte[] bytes, CellWriter cell) {
    if (bytes.length % 2 == 0) {
      text(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString(), cell);
    } else {
      cell.odd("[not UTF-16: bytes " + HexFormat.of().formatHex(bytes) + "]");
    }
  }

  static void moment(OffsetDateTime time, CellWriter cell) {
    cell.nanos(time.toEpochSecond(), time.getNano());
  }

  private static void clock(LocalTime time, CellWriter cell) {
    cell.nanos(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND));
  }

  /**
   * UTF-16 text can be cut in the middle of a pair, and half of one would become a question mark.
   */
  private static void text(String text, CellWriter cell) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          cell.odd(
              text.chars()
                  .mapToObj(unit -> HexFormat.of().toHexDigits((char) unit))
                  .collect(joining("", "[not UTF-16: ", "]")));
          return;
        }
        i++;
      }
    }
    cell.text(text);
  }

  private static <T> ValueReader object(Class<T> type, BiConsumer<T, CellWriter> write) {
    return nullable((result, index) -> result.getObject(index, type), write);
  }

  private static <T> ValueReader nullable(Getter<T> getter, BiConsumer<T, CellWriter> write) {
    return (result, index, cell) -> {
      T value = getter.get(result, index);
      if (value == null || result.wasNull()) {
        cell.absent();
      } else {
        write.accept(value, cell);
      }
    };
  }
}
