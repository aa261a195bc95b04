package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Values of one type that an engine can write as literals, and whose right reading and hash Java
 * knows. Each is in the form that {@link CellWriter#text} takes; binary ones are in hex.
 *
 * @param column as the catalog would describe one of that type
 * @param literal gives an expression of exactly that type, which reads no table
 */
public record Known(Column column, List<String> values, UnaryOperator<String> literal) {
  public static final List<String> INTEGERS = List.of("0", "-7", "2147483647", "2147483647", "100");
  public static final List<String> BOOLEANS = List.of("1", "0");
  public static final List<String> BIGINTS =
      List.of(
          "-9223372036854775807", "9007199254740993", "9223372036854775807", "9223372036854775806");

  /** For decimal(12,2). */
  public static final List<String> DECIMALS =
      List.of("0", "-0.70", "7.00", "100.50", "9999999999.94", "-0.05", "0.25");

  /** For decimal(38,20). */
  public static final List<String> LONG_DECIMALS =
      List.of("0.00000000000000000001", "-99999999999999999.99999999999999999999", "10", "0");

  public static final List<String> DOUBLES =
      List.of(
          "0", "0.1", "-2.5", "2e23", "1e-300", "1.7976931348623157e308", "0.30000000000000004");
  public static final List<String> NOT_FINITE = List.of("NaN", "Infinity", "-Infinity");
  public static final List<String> SINGLES = List.of("0.5", "-1234567.875", "0");

  /** For varchar(60). Some MD5 functions are wrong at a length of 54 bytes. */
  public static final List<String> ASCII =
      List.of("a", " A  ", " ", "o'clock\\%", "x".repeat(54), "a;1\t");

  public static final List<String> UNICODE =
      Stream.concat(ASCII.stream(), Stream.of("中国", "😀", "ÀÉ İ ΑΣ Ж ß")).toList();
  public static final List<String> UNICODE_OR_EMPTY =
      Stream.concat(UNICODE.stream(), Stream.of("")).toList();

  /** For char(5). */
  public static final List<String> CHARS = List.of("ab", " A", "abcde");

  public static final List<String> UUIDS = List.of("ffffffff-ffff-4fff-bfff-00000000000a");
  public static final List<String> DATES =
      List.of("1000-01-01", "1899-12-31", "1969-12-31", "2024-02-29", "9999-12-31");
  public static final List<String> MILLISECONDS =
      List.of(
          "1969-12-31 23:59:59.9",
          "2025-03-09 02:30:00",
          "1900-01-01 00:00:00.001",
          "9999-12-31 23:59:59.999");
  public static final List<String> MICROSECONDS =
      Stream.concat(
              MILLISECONDS.stream(),
              Stream.of("2025-11-02 01:30:59.999999", "1969-12-31 23:59:59.000001"))
          .toList();

  /** Finer digits than a microsecond's make a value that equals only itself. */
  public static final List<String> NANOSECONDS =
      Stream.concat(MICROSECONDS.stream(), Stream.of("2025-01-01 00:00:00.0000007")).toList();

  /** Text that spells a time, and text that does not. */
  public static final List<String> SPELLED_TIMES =
      List.of(
          "1000-01-01",
          "1969-12-31T23:59:59.900",
          "2027-02-30",
          "2027-01-03 24:00:00",
          "0000-00-00 00:00:00",
          "2027-1-3",
          "2027-01-03\n",
          "a;\\");

  /** In UTC. */
  public static final List<String> INSTANTS =
      List.of("2025-11-02 05:30:00", "2025-11-02 06:30:00.001", "1970-01-02 00:00:00");

  public static final List<String> TIMES = List.of("00:00:00", "23:59:59.5", "10:00:00.001");
  public static final List<String> BYTES = List.of("00", "00ff", "fe20");
  public static final List<String> JSON = List.of("{\"b\": [1, 2.5], \"a\": \"x\"}", "[]");

  public static Known of(
      String type, Family family, List<String> values, UnaryOperator<String> literal) {
    return new Known(new Column("v", type, family), values, literal);
  }

  /** For a type to which standard SQL casts a value's text. */
  public static Known cast(Dialect dialect, String type, Family family, List<String> values) {
    return of(type, family, values, value -> "cast(" + dialect.string(value) + " as " + type + ")");
  }

  public Known only(String value) {
    return new Known(column, List.of(value), literal);
  }
}
