package dev.lockstep.platforms.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A database that keeps to standard SQL and JDBC. Each subclass states where one does not. */
sealed class Vendor implements Dialect permits Oracle, SqlServer, Db2, Sqlite {
  private final Syntax syntax;

  Vendor(Syntax syntax) {
    this.syntax = syntax;
  }

  /**
   * By its name first, since drivers have codes of their own for the newer types. What a driver
   * prints for a type that is not known here may leave part of the value out.
   *
   * @param type its name, in lower case and without digits
   * @param code one of {@link Types}
   */
  Family family(String type, int code) {
    if (type.matches("timestamp with (local )?time zone")) {
      return Family.INSTANT;
    }
    if (type.matches("interval.*|xml")) {
      return Family.OTHER;
    }
    return switch (type) {
      case "uuid" -> Family.UUID;
      case "json" -> Family.JSON;
      case "enum" -> Family.TEXT;
      case "decfloat" -> Family.EXACT;
      default -> family(code);
    };
  }

  private static Family family(int code) {
    return switch (code) {
      case Types.BOOLEAN,
          Types.BIT,
          Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.DECIMAL,
          Types.NUMERIC ->
          Family.EXACT;
      case Types.REAL -> Family.SINGLE;
      case Types.FLOAT, Types.DOUBLE -> Family.DOUBLE;
      case Types.CHAR, Types.NCHAR -> Family.CHAR;
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          Family.TEXT;
      case Types.DATE -> Family.DATE;
      case Types.TIMESTAMP -> Family.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Family.INSTANT;
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> Family.TIME;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BINARY;
      default -> Family.UNREADABLE;
    };
  }

  /** The name of the type in a row of the driver's list of columns. */
  String typeName(ResultSet column) throws SQLException {
    return requireNonNullElse(column.getString("TYPE_NAME"), "");
  }

  /** The column that a driver describes so. */
  Column column(String name, String typeName, int code, int precision) {
    String type = Names.fold(typeName).replaceAll("(?s)\\([^)]*\\)", "").strip();
    if (code == Types.BIT && precision > 1) {
      return new Column(name, type, Family.UNREADABLE);
    }
    Family family = family(type, code);
    // REAL may go by the code of FLOAT.
    return new Column(
        name, type, type.equals("real") && code == Types.FLOAT ? Family.SINGLE : family);
  }

  /** Likewise for the value of an expression. */
  Column result(String name, ResultSetMetaData result) throws SQLException {
    return column(
        name, result.getColumnTypeName(1), result.getColumnType(1), result.getPrecision(1));
  }

  /** Whether a primary key is enforced even where the driver lists no unique index for it. */
  boolean enforcesEveryKey() {
    return false;
  }

  ValueReader reader(Column column) {
    return ValueReaders.of(column);
  }

  void beginScan(Session session) throws SQLException {}

  List<String> facts() {
    return List.of();
  }

  /** Text is in ASCII, since the database's own charset may hold no more. */
  List<Known> known() {
    List<Known> known = new ArrayList<>(exactNumbers());
    known.addAll(
        List.of(
            Known.of(
                "boolean",
                Family.EXACT,
                Known.BOOLEANS,
                value -> "cast(" + value.equals("1") + " as boolean)"),
            Known.cast(this, "double precision", Family.DOUBLE, Known.DOUBLES),
            Known.cast(this, "real", Family.SINGLE, Known.SINGLES),
            Known.cast(this, "varchar(60)", Family.TEXT, Known.ASCII),
            Known.cast(this, "char(5)", Family.CHAR, Known.CHARS),
            Known.cast(this, "uuid", Family.UUID, Known.UUIDS),
            Known.of("date", Family.DATE, Known.DATES, value -> "date '" + value + "'"),
            Known.of(
                "timestamp",
                Family.TIMESTAMP,
                Known.MICROSECONDS,
                value -> "timestamp '" + value + "'"),
            Known.of(
                "timestamp with time zone",
                Family.INSTANT,
                Known.INSTANTS,
                value -> zoned(inChina(value))),
            Known.of("time", Family.TIME, Known.TIMES, value -> "time '" + value + "'"),
            Known.of(
                "varbinary",
                Family.BINARY,
                Known.BYTES,
                value -> "cast(x'" + value + "' as varbinary(2))")));
    return known;
  }

  final List<Known> exactNumbers() {
    return List.of(
        number("integer", Known.INTEGERS),
        number("decimal(19,0)", Known.BIGINTS),
        number("decimal(12,2)", Known.DECIMALS),
        number("decimal(38,20)", Known.LONG_DECIMALS));
  }

  /** Not from text, which some servers read by the session's decimal sign. */
  private static Known number(String type, List<String> values) {
    return Known.of(type, Family.EXACT, values, value -> "cast(" + value + " as " + type + ")");
  }

  /** A time in UTC with another offset, so that a driver that drops offsets is found out. */
  static String inChina(String utc) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS'+08:00'", Locale.ROOT)
        .format(LocalDateTime.parse(utc.replace(' ', 'T')).plusHours(8));
  }

  @Override
  public String quote(String identifier) {
    String quote = syntax.quote();
    if (quote.isEmpty() && !identifier.matches("\\w+")) {
      throw new Problem("the driver cannot quote the name " + identifier);
    }
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  @Override
  public String fromOneRow() {
    return requireNonNullElse(syntax.oneRow(), "");
  }

  @Override
  public String select(Column column) {
    return quote(column.name());
  }

  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    return column.type().equals("boolean")
        ? "(case when %1$s then 1 when not %1$s then 0 end)".formatted(name)
        : name;
  }

  @Override
  public String string(String text) {
    return Dialect.super.string(syntax.escapes() ? text.replace("\\", "\\\\") : text);
  }

  @Override
  public String literal(Column column, Value value) {
    return value instanceof Value.Moment moment
        ? time(column, moment)
        : Dialect.super.literal(column, value);
  }

  /** A time with an offset, as a zoned value. Some take the standard's literal for a local one. */
  String zoned(String time) {
    return "cast('" + time + "' as timestamp with time zone)";
  }

  /** A zoned time has its offset, so that the session's zone has no say. */
  String time(Column column, Value.Moment moment) {
    return column.family() == Family.INSTANT
        ? zoned(Times.show(moment, Kind.TIMESTAMP) + "+00:00")
        : Dialect.super.literal(column, moment);
  }
}
