package dev.lockstep.platforms.jdbc;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Known;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/**
 * SQLite, in which a declared type is only a wish: any column may hold an integer, a double, text
 * or bytes.
 */
final class Sqlite extends Vendor {
  static final String OPEN_READ_ONLY = "1";

  private static final String UNTYPED = "any";

  /** A name in double quotes that matches no column would be taken for text. */
  Sqlite(Syntax syntax) {
    super(new Syntax("`", syntax.oneRow(), syntax.escapes()));
  }

  /** As SQLite finds a column's affinity, with the usual names for what it has no type for. */
  @Override
  Family family(String type, int code) {
    return switch (type) {
      case "char", "character", "nchar" -> Family.CHAR;
      case "date" -> Family.DATE;
      case "datetime", "timestamp" -> Family.TIMESTAMP;
      case "timestamptz", "timestamp with time zone" -> Family.INSTANT;
      case "time" -> Family.TIME;
      case "uuid" -> Family.UUID;
      case "json" -> Family.JSON;
      default -> {
        if (type.matches(
            "(.* )?(tiny|small|medium|big)?int(eger|\\d)?("
                + " unsigned)?|decimal|numeric|number|bool(ean)?")) {
          yield Family.EXACT;
        }
        if (type.matches("real|float\\d?|double( precision)?")) {
          yield Family.DOUBLE;
        }
        yield type.matches(".*blob|bytea|(var)?binary") ? Family.BINARY : Family.TEXT;
      }
    };
  }

  /** The driver puts the type in upper case by the JVM's locale, which in Turkish dots the I. */
  @Override
  Column column(String name, String typeName, int code, int precision) {
    String type = typeName.isBlank() ? UNTYPED : typeName.replace('İ', 'I');
    return super.column(name, type, Types.OTHER, precision);
  }

  /** The driver tells an expression's type by the row at hand, and there is none. */
  @Override
  Column result(String name, ResultSetMetaData result) {
    return new Column(name, UNTYPED, Family.TEXT);
  }

  /** An INTEGER PRIMARY KEY is the table's own order, and has no index. */
  @Override
  boolean enforcesEveryKey() {
    return true;
  }

  @Override
  ValueReader reader(Column column) {
    return new SqliteReader(column.family());
  }

  /** In one spelling, since times are text that may be spelt in several. */
  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    String second =
        "datetime(substr(%1$s, 1, 19) || case when %1$s glob '*:??:*[+-]??:??' then substr(%1$s, -6) else '' end)"
            .formatted(name);
    return switch (column.family()) {
      case TEXT ->
          column.type().matches(".*(char|text|clob).*") ? name : "cast(" + name + " as text)";
      case CHAR -> "rtrim(" + name + ")";
      case UUID -> "lower(" + name + ")";
      case DATE -> "date(" + second + ")";
      case TIMESTAMP, INSTANT ->
          "(%2$s || substr(printf('%%.9f', case when substr(%1$s, 20, 1) = '.' then substr(%1$s, 20) + 0 else 0 end), 2, 7))"
              .formatted(name, second);
      default -> name;
    };
  }

  @Override
  String time(Column column, Value.Moment moment) {
    return string(
        DateTimeFormatter.ofPattern(
                column.family() == Family.DATE ? "uuuu-MM-dd" : "uuuu-MM-dd HH:mm:ss.SSSSSS",
                Locale.ROOT)
            .format(
                LocalDateTime.ofEpochSecond(
                    moment.second(), moment.micro() * 1000, ZoneOffset.UTC)));
  }

  @Override
  List<Known> known() {
    return List.of(
        Known.of("integer", Family.EXACT, Known.INTEGERS, value -> value),
        Known.of("integer", Family.EXACT, Known.BIGINTS, value -> value),
        Known.of("decimal", Family.EXACT, Known.DECIMALS, value -> value),
        Known.cast(this, "real", Family.DOUBLE, Known.SINGLES),
        Known.of("text", Family.TEXT, Known.UNICODE_OR_EMPTY, this::string),
        Known.of("date", Family.DATE, Known.DATES, this::string),
        Known.of("timestamp", Family.TIMESTAMP, Known.MICROSECONDS, this::string),
        Known.of("timestamptz", Family.INSTANT, Known.INSTANTS, value -> string(inChina(value))),
        Known.of("time", Family.TIME, Known.TIMES, this::string),
        Known.of("blob", Family.BINARY, Known.BYTES, value -> "x'" + value + "'"));
  }
}
