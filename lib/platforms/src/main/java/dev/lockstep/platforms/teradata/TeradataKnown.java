package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Each sort of Teradata's types, as literals. */
final class TeradataKnown {
  private static final Dialect DIALECT = new TeradataDialect();
  private static final String GBK = "GBK";
  private static final List<String> LATIN_TEXT = with(Known.ASCII, "", "ÀÉ ß");

  /** Its second byte is that of a capital A. */
  private static final List<String> CHINESE = List.of("中国", " 丄A", "");

  /** Dates differ between here and UTC, and the minutes count. */
  private static final ZoneOffset FAR_WEST = ZoneOffset.ofHoursMinutes(-9, -30);

  private TeradataKnown() {}

  /**
   * @param rareCharacters whether to try those that the site's UTF-8 function may lack
   * @param streams whether to try the types that only streaming can compare
   */
  static List<Known> all(boolean rareCharacters, boolean streams) {
    return Stream.of(
            numbers(), texts(rareCharacters), times(), streams ? large() : List.<Known>of())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Known> numbers() {
    return List.of(
        number("integer", "", Known.INTEGERS),
        number("bigint", "", with(Known.BIGINTS, "-9223372036854775808")),
        // A column's FORMAT must have no say.
        number("decimal(12,2)", " format '-ZZ9'", Known.DECIMALS),
        number("decimal(38,20)", "", Known.LONG_DECIMALS),
        number("decimal(38,0)", "", List.of("9".repeat(38), "9".repeat(38), "-70", "0")),
        number("number(12,2)", "", Known.DECIMALS),
        number(
            "number", "", with(Known.LONG_DECIMALS, "-0.7", "0." + "3".repeat(37), "9".repeat(38))),
        Known.of("float", Family.DOUBLE, Known.DOUBLES, TeradataKnown::exactFloat));
  }

  private static List<Known> texts(boolean rareCharacters) {
    List<String> unicode =
        with(
            LATIN_TEXT,
            "中".repeat(60),
            "İ ΑΣ Ж €",
            rareCharacters ? TeradataFunctions.RARE_CHARACTERS : "数");
    return List.of(
        latin("varchar(60)", Family.TEXT, with(LATIN_TEXT, "€".repeat(60))),
        latin("char(5)", Family.CHAR, with(Known.CHARS, "é")),
        Known.cast(DIALECT, "varchar(60)" + TeradataTypes.UNICODE, Family.TEXT, unicode),
        Known.cast(DIALECT, "char(5)" + TeradataTypes.UNICODE, Family.CHAR, with(Known.CHARS, "数")),
        chinese("varchar(60)", Family.TEXT, with(CHINESE, "国 ")),
        chinese("char(5)", Family.CHAR, CHINESE),
        bytes("varbyte(9)", with(Known.BYTES, "", "0001", "80")),
        bytes("byte(2)", List.of("0000", "ff00", "0020")));
  }

  private static List<Known> times() {
    return List.of(
        typed("date", "date", Family.DATE, with(Known.DATES, "0001-01-01"), value -> value),
        typed("timestamp(6)", "timestamp", Family.TIMESTAMP, Known.MICROSECONDS, value -> value),
        typed(
            "timestamp(6) with time zone",
            "timestamp",
            Family.INSTANT,
            Known.INSTANTS,
            value -> inTheWest("uuuu-MM-dd ", LocalDateTime.parse(value.replace(' ', 'T')))),
        typed("time(6)", "time", Family.TIME, Known.TIMES, value -> value),
        typed(
            "time(6) with time zone",
            "time",
            Family.TIME,
            Known.TIMES,
            value -> inTheWest("", LocalTime.parse(value).atDate(LocalDate.EPOCH))),
        Known.of(
            "interval day to second with 6 places",
            Family.OTHER,
            List.of("1 02:03:04.500001", "9 00:00:00.000000"),
            value -> "interval '" + value + "' day to second"),
        period("date", "('1899-12-31', '9999-12-31')"),
        period("timestamp", "('1969-12-31 23:59:59.000001', '2025-03-09 02:30:00.000000')"));
  }

  private static List<Known> large() {
    return List.of(
        latin("clob(60)", Family.TEXT, LATIN_TEXT),
        Known.cast(
            DIALECT, "clob(60)" + TeradataTypes.UNICODE, Family.TEXT, with(LATIN_TEXT, "中国")),
        chinese("clob(60)", Family.TEXT, CHINESE),
        bytes("blob(9)", Known.BYTES),
        Known.cast(DIALECT, "json", Family.JSON, Known.JSON));
  }

  private static Known number(String type, String format, List<String> values) {
    return Known.of(type, Family.EXACT, values, value -> cast(value, type + format));
  }

  /**
   * A float's literal has at most 15 digits, so it is built from its bits, in steps that are exact.
   */
  private static String exactFloat(String value) {
    double number = Double.parseDouble(value);
    int exponent = number == 0 ? 0 : Math.getExponent(number) - 52;
    return "(%s * power(2e0, %s) * power(2e0, %s))"
        .formatted(
            cast(cast(Long.toString((long) Math.scalb(number, -exponent)), "bigint"), "float"),
            exponent / 2,
            exponent - exponent / 2);
  }

  private static Known latin(String size, Family family, List<String> values) {
    String type = size + TeradataTypes.LATIN;
    return Known.of(
        type,
        family,
        values,
        value -> cast("translate(" + DIALECT.string(value) + " using unicode_to_latin)", type));
  }

  private static Known chinese(String size, Family family, List<String> values) {
    String type = size + TeradataTypes.LATIN;
    return new Known(
        new Column("v", type, family, null, GBK),
        values,
        value -> cast(TeradataText.latinLiteral(value.getBytes(Charset.forName(GBK))), type));
  }

  private static Known bytes(String type, List<String> values) {
    return Known.of(
        type, Family.BINARY, values, value -> cast(TeradataText.hexLiteral("'%s'xb", value), type));
  }

  private static Known typed(
      String type, String keyword, Family family, List<String> values, UnaryOperator<String> text) {
    return Known.of(
        type, family, values, value -> cast(keyword + " '" + text.apply(value) + "'", type));
  }

  private static String inTheWest(String datePattern, LocalDateTime utc) {
    return DateTimeFormatter.ofPattern(datePattern + "HH:mm:ss.SSSSSSxxx", Locale.ROOT)
        .format(utc.atOffset(ZoneOffset.UTC).withOffsetSameInstant(FAR_WEST));
  }

  private static Known period(String of, String text) {
    return Known.of(
        "period of " + of,
        Family.OTHER,
        List.of(text),
        value -> "period" + value.replaceAll("'[^']*'", of + " $0"));
  }

  private static String cast(String value, String type) {
    return "cast(" + value + " as " + type + ")";
  }

  private static List<String> with(List<String> values, String... more) {
    return Stream.concat(values.stream(), Stream.of(more)).toList();
  }
}
