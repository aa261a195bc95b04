package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names Teradata's types from their codes, and reads those names back. */
final class TeradataTypes {
  static final String LATIN = " character set latin";
  static final String UNICODE = " character set unicode";

  private static final Pattern SIZE = Pattern.compile("\\w+\\((\\d+)\\).*");

  private TeradataTypes() {}

  /**
   * What HELP COLUMN says of a column.
   *
   * @param digits negative for a NUMBER without a precision
   * @param charType 1 for LATIN and 2 for UNICODE; the others are Japanese
   */
  record Help(String name, String code, long bytes, int digits, int scale, int charType) {
    Column column() {
      String size = "(" + digits + "," + scale + ")";
      return switch (code) {
        case "I1" -> is("byteint", Family.EXACT);
        case "I2" -> is("smallint", Family.EXACT);
        case "I" -> is("integer", Family.EXACT);
        case "I8" -> is("bigint", Family.EXACT);
        case "D" -> is("decimal" + size, Family.EXACT);
        case "N" -> is(digits > 0 && scale >= 0 ? "number" + size : "number", Family.EXACT);
        case "F" -> is("float", Family.DOUBLE);
        case "CF" -> text("char", Family.CHAR);
        case "CV" -> text("varchar", Family.TEXT);
        case "CO" -> text("clob", Family.TEXT);
        case "BF" -> is("byte(" + bytes + ")", Family.BINARY);
        case "BV" -> is("varbyte(" + bytes + ")", Family.BINARY);
        case "BO" -> is("blob(" + bytes + ")", Family.BINARY);
        case "JN" -> is("json", Family.JSON);
        case "DA" -> is("date", Family.DATE);
        case "AT" -> is("time(" + scale + ")", Family.TIME);
        case "TZ" -> is("time(" + scale + ") with time zone", Family.TIME);
        case "TS" -> is("timestamp(" + scale + ")", Family.TIMESTAMP);
        case "SZ" -> is("timestamp(" + scale + ") with time zone", Family.INSTANT);
        case "PD" -> is("period of date", Family.OTHER);
        case "PS" -> is("period of timestamp", Family.OTHER);
        case "PT" -> is("period of time", Family.UNREADABLE);
        case "PZ" -> is("period of time with time zone", Family.UNREADABLE);
        case "PM" -> is("period of timestamp with time zone", Family.UNREADABLE);
        case "YR" -> interval("year");
        case "YM" -> interval("year to month");
        case "MO" -> interval("month");
        case "DY" -> interval("day");
        case "DH" -> interval("day to hour");
        case "DM" -> interval("day to minute");
        case "DS" -> interval("day to second");
        case "HR" -> interval("hour");
        case "HM" -> interval("hour to minute");
        case "HS" -> interval("hour to second");
        case "MI" -> interval("minute");
        case "MS" -> interval("minute to second");
        case "SC" -> interval("second");
        case "XM" -> is("xml", Family.UNREADABLE);
        case "A1", "AN" -> is("array", Family.UNREADABLE);
        default -> is("type " + code, Family.UNREADABLE);
      };
    }

    private Column text(String type, Family family) {
      return switch (charType) {
        case 1 -> is(type + "(" + bytes + ")" + LATIN, family);
        case 2 -> is(type + "(" + bytes / 2 + ")" + UNICODE, family);
        default -> is(type + " in a Japanese character set", Family.UNREADABLE);
      };
    }

    /**
     * The places are part of the base type, since only intervals that print alike can be compared.
     */
    private Column interval(String fields) {
      return is(
          "interval " + fields + (fields.endsWith("second") ? " with " + scale + " places" : ""),
          Family.OTHER);
    }

    private Column is(String type, Family family) {
      return new Column(name, type, family);
    }
  }

  /** The types of one sort are read and hashed by the same SQL. */
  static String sort(Column column) {
    if (isInteger(column)) {
      return "integer";
    }
    if (column.type().startsWith("interval")) {
      return "interval";
    }
    return (isFloatingNumber(column) ? "floating number" : column.baseType())
        + (column.charset() == null ? "" : " with a charset");
  }

  static boolean isInteger(Column column) {
    return column.type().matches("byteint|smallint|integer|bigint");
  }

  static boolean isFloatingNumber(Column column) {
    return column.type().equals("number");
  }

  static boolean isLatin(Column column) {
    return column.type().endsWith(LATIN);
  }

  static boolean isLob(Column column) {
    return column.type().matches("[bc]lob.*");
  }

  static boolean isZoned(Column column) {
    return column.type().endsWith(" with time zone");
  }

  /** The most characters or bytes that a value can have; 0 if the type does not say. */
  static long length(Column column) {
    Matcher size = SIZE.matcher(column.type());
    return size.matches() ? Long.parseLong(size.group(1)) : 0;
  }

  /** Those of a DECIMAL, or of a NUMBER with a precision. */
  static Optional<Column.Decimal> digits(Column column) {
    return column.as(column.type().replace("number(", "decimal("), column.family()).decimal();
  }
}
