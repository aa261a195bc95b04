package dev.lockstep.platforms.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.platforms.row.CellWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads each value as what it is, since the driver's typed getters turn 'n/a' into 0. One that is
 * no value of its column's family equals only itself.
 */
record SqliteReader(Family family) implements ValueReader {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:["
              + " T](\\d\\d:\\d\\d(?:$|:\\d\\d(?:\\.\\d{1,9})?))(Z|[-+](?:0\\d|1[0-4]):\\d\\d)?)?");

  @Override
  public void read(ResultSet result, int index, CellWriter cell) throws SQLException {
    Object value = result.getObject(index);
    if (value == null) {
      cell.absent();
    } else if (value instanceof byte[] bytes) {
      bytes(bytes, cell);
    } else if (value instanceof Number number) {
      number(number, cell);
    } else if (value.toString().contains("\ufffd")) {
      // The driver puts that for any bytes that are not UTF-8.
      bytes(result.getBytes(index), cell);
    } else {
      text(value.toString(), cell);
    }
  }

  private void bytes(byte[] bytes, CellWriter cell) {
    boolean words = family == Family.TEXT || family == Family.CHAR;
    if (family == Family.BINARY
        || (words && Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)))) {
      cell.text(bytes, 0, bytes.length);
    } else {
      cell.odd("\\x" + HexFormat.of().formatHex(bytes));
    }
  }

  private void number(Number number, CellWriter cell) {
    boolean whole = !(number instanceof Double);
    if (whole && Kind.of(family).numeric()) {
      cell.number(number.longValue(), 0);
    } else if (family == Family.DOUBLE
        || (family == Family.EXACT && !Double.isFinite(number.doubleValue()))) {
      cell.real(number.doubleValue());
    } else {
      String digits =
          whole || !Double.isFinite(number.doubleValue())
              ? number.toString()
              : Numbers.show(Numbers.shortest(number.doubleValue()));
      switch (family) {
        case EXACT, TEXT, CHAR, JSON -> cell.text(digits);
        default -> cell.odd(digits);
      }
    }
  }

  private void text(String text, CellWriter cell) {
    switch (family) {
      case EXACT, DOUBLE -> cell.odd(text);
      case DATE, TIMESTAMP, INSTANT ->
          time(text).ifPresentOrElse(time -> ValueReaders.moment(time, cell), () -> cell.odd(text));
      case UUID -> {
        if (text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
          cell.text(Names.fold(text));
        } else {
          cell.odd(text);
        }
      }
      default -> cell.text(text);
    }
  }

  /** As SQLite's own functions read it: in UTC, unless it has an offset. */
  private static Optional<OffsetDateTime> time(String text) {
    Matcher parts = TIME.matcher(text);
    try {
      return parts.matches()
          ? Optional.of(
              OffsetDateTime.parse(
                  parts.group(1)
                      + "T"
                      + requireNonNullElse(parts.group(2), "00:00")
                      + requireNonNullElse(parts.group(3), "Z")))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
