package dev.lockstep.platforms.jdbc;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Oracle, whose DATE has a time of day, and whose FLOAT is a decimal. */
final class Oracle extends Vendor {
  Oracle(Syntax syntax) {
    super(syntax);
  }

  @Override
  Family family(String type, int code) {
    return switch (type) {
      case "date" -> Family.TIMESTAMP;
      case "number", "float" -> Family.EXACT;
      case "binary_float" -> Family.SINGLE;
      case "binary_double" -> Family.DOUBLE;
      default -> super.family(type, code);
    };
  }

  /** The driver reads a LOCAL TIME ZONE only with a session zone, and a region by its own rules. */
  @Override
  public String select(Column column) {
    String name = super.select(column);
    return column.family() == Family.INSTANT ? "(" + name + " at time zone '+00:00')" : name;
  }

  /**
   * A LOB cannot be compared, but its beginning narrows the rows enough. Against unistr, padding
   * counts; and blanks alone would be trimmed to NULL.
   */
  @Override
  public String operand(Column column) {
    return switch (column.type()) {
      case "clob", "nclob" -> "dbms_lob.substr(" + quote(column.name()) + ", 1000, 1)";
      case "nchar" -> "nvl(rtrim(%1$s), substr(%1$s, 1, 1))".formatted(quote(column.name()));
      default -> super.operand(column);
    };
  }

  /** Against a timestamp, a DATE column would be converted, and its index left unused. */
  @Override
  String time(Column column, Value.Moment moment) {
    String literal = super.time(column, moment);
    return column.type().equals("date") && moment.micro() == 0
        ? "cast(" + literal + " as date)"
        : literal;
  }

  /** A cast would read it by the session's format. */
  @Override
  String zoned(String time) {
    return "timestamp '" + time + "'";
  }

  @Override
  public String literal(Column column, Value value) {
    if (!(value instanceof Value.Text given)) {
      return super.literal(column, value);
    }
    // A time with nanoseconds comes as text, which would be read by the session's format.
    if (column.family() == Family.TIMESTAMP) {
      return "timestamp " + string(given.text());
    }
    // A CHAR of blanks is read as empty, and an empty literal is NULL.
    String text = column.family() == Family.CHAR && given.text().isEmpty() ? " " : given.text();
    return column.type().matches("nchar|nvarchar2|nclob") ? national(text) : string(text);
  }

  /** A plain literal is put in the database's own charset, which may not hold it. */
  private static String national(String text) {
    return text.chars()
        .mapToObj(unit -> "\\" + HexFormat.of().toHexDigits((char) unit))
        .collect(joining("", "unistr('", "')"));
  }

  @Override
  void beginScan(Session session) throws SQLException {
    session.execute("set transaction read only");
  }

  @Override
  List<String> facts() {
    return List.of(Engine.EMPTY_IS_NULL);
  }

  @Override
  List<Known> known() {
    List<Known> known = new ArrayList<>(exactNumbers());
    known.addAll(
        List.of(
            Known.of("binary_double", Family.DOUBLE, Known.DOUBLES, value -> value + "d"),
            Known.of("binary_float", Family.SINGLE, Known.SINGLES, value -> value + "f"),
            Known.of("nvarchar2", Family.TEXT, Known.UNICODE, Oracle::national),
            Known.cast(this, "char(5)", Family.CHAR, Known.CHARS),
            Known.of(
                "date",
                Family.TIMESTAMP,
                List.of("1000-01-01 00:00:00", "2025-03-09 02:30:00", "9999-12-31 23:59:59"),
                value -> "cast(timestamp '" + value + "' as date)"),
            Known.of(
                "timestamp",
                Family.TIMESTAMP,
                Known.MICROSECONDS,
                value -> "timestamp '" + value + "'"),
            instants("timestamp with time zone"),
            instants("timestamp with local time zone"),
            Known.of("raw", Family.BINARY, Known.BYTES, value -> "hextoraw('" + value + "')")));
    return known;
  }

  private Known instants(String type) {
    return Known.of(
        type,
        Family.INSTANT,
        Known.INSTANTS,
        value -> "cast(" + zoned(inChina(value)) + " as " + type + ")");
  }
}
