package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import java.math.BigDecimal;

class PrestoDialect implements Dialect {
  /**
   * Text is made on the server, since the driver's dates go through the JVM's zone and calendar.
   */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    return switch (column.family()) {
      case BINARY, TEXT, CHAR -> name;
      case JSON -> "json_format(cast(" + name + " as json))";
      case SINGLE -> text("cast(" + name + " as double)");
      case INSTANT, TIME -> text(zoneless(column));
      case EXACT -> text(operand(column));
      default -> text(name);
    };
  }

  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    if (column.family() == Family.UUID) {
      return text(name);
    }
    return column.type().equals("boolean") ? "cast(" + name + " as integer)" : name;
  }

  /** A bare fraction may be read as a double. */
  @Override
  public String number(BigDecimal number) {
    return number.scale() == 0 && number.precision() < 19
        ? number.toPlainString()
        : "decimal '" + number.toPlainString() + "'";
  }

  /** A time or a timestamp, in UTC if it has a zone. */
  String zoneless(Column column) {
    String name = quote(column.name());
    return column.type().endsWith(" with time zone")
        ? "cast("
            + name
            + " at time zone 'UTC' as "
            + (column.family() == Family.TIME ? "time" : "timestamp")
            + ")"
        : name;
  }

  private static String text(String expression) {
    return "cast(" + expression + " as varchar)";
  }
}
