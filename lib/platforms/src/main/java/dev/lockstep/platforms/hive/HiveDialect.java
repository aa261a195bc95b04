package dev.lockstep.platforms.hive;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Dialect;
import java.math.BigDecimal;
import java.util.HexFormat;

class HiveDialect implements Dialect {
  private static final int DIGITS_IN_A_LONG = 18;

  /** The server would put a variable's value in the place of ${name}, even inside quotes. */
  @Override
  public String quote(String identifier) {
    if (identifier.contains("${")) {
      throw new Problem("the name " + identifier + " holds ${, which the server would replace");
    }
    return '`' + identifier.replace("`", "``") + '`';
  }

  /**
   * Text is made on the server, since the driver's times go through the JVM's zone and calendar.
   */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    return switch (column.family()) {
      case BINARY, TEXT, CHAR, JSON -> name;
      case SINGLE -> text("cast(" + name + " as double)");
      // After a shuffle, a zoned time prints in the zone of the JVM, whatever the session's.
      case INSTANT ->
          "concat(from_unixtime(to_unix_timestamp(%1$s)), regexp_extract(cast(%1$s as string), '[.][0-9]+', 0))"
              .formatted(name);
      default -> text(operand(column));
    };
  }

  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    return column.type().equals("boolean") ? "cast(" + name + " as int)" : name;
  }

  /** Two quotes would end one literal and begin the next. */
  @Override
  public String string(String text) {
    return text.chars()
        .mapToObj(c ->
            c < ' ' || "'\"\\$;`".indexOf(c) >= 0
                ? "\\u" + HexFormat.of().toHexDigits((char) c)
                : Character.toString((char) c))
        .collect(joining("", "'", "'"));
  }

  /** A bare fraction may be read as a double. */
  @Override
  public String number(BigDecimal number) {
    return number.toPlainString()
        + (number.scale() == 0 && number.precision() <= DIGITS_IN_A_LONG ? "" : "BD");
  }

  static String text(String expression) {
    return "cast(" + expression + " as string)";
  }
}
