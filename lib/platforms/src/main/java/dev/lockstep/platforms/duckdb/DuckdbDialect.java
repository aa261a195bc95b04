package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;

/** DuckDB's names and values. */
public class DuckdbDialect implements Dialect {
  /** Times travel as microseconds, with the two farthest standing for the infinities. */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    if (hasNanoseconds(column)) {
      return utf8(zoneless(column));
    }
    return switch (column.family()) {
      case BINARY -> name;
      case EXACT -> column.type().equals("bignum") ? utf8(name) : operand(column);
      case SINGLE, DOUBLE -> "cast(" + name + " as double)";
      case JSON -> utf8(column.type().equals("json") ? name : "to_json(" + name + ")");
      case TIME -> "epoch_us(" + zoneless(column) + ")";
      case DATE, TIMESTAMP, INSTANT ->
          "coalesce(epoch_us(%1$s), case %1$s when 'infinity' then %2$s when '-infinity' then -%2$s end)"
              .formatted(name, Long.MAX_VALUE);
      default -> utf8(name);
    };
  }

  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    if (column.family() == Family.UUID || column.type().startsWith("enum")) {
      return text(name);
    }
    return column.type().equals("boolean") ? "cast(" + name + " as integer)" : name;
  }

  /** A query ends at a zero character, even inside quotes. */
  @Override
  public String string(String text) {
    String literal = Dialect.super.string(text);
    return text.contains("\0") ? "(" + literal.replace("\0", "' || chr(0) || '") + ")" : literal;
  }

  /** A time column in UTC, where neither its microseconds nor its text would be so. */
  String zoneless(Column column) {
    String name = quote(column.name());
    return switch (column.type()) {
      case "time with time zone" -> "cast(" + name + " at time zone 'UTC' as time)";
      case "timestamptz_ns" -> "cast(" + name + " as timestamp_ns)";
      default -> name;
    };
  }

  static boolean hasNanoseconds(Column column) {
    return column.type().endsWith("_ns");
  }

  static String text(String expression) {
    return "cast(" + expression + " as varchar)";
  }

  /** The driver hands over bytes several times as fast as text. */
  private static String utf8(String expression) {
    return "encode(" + text(expression) + ")";
  }
}
