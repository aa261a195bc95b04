package dev.lockstep.platforms.hive;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;

final class SparkDialect extends HiveDialect {
  @Override
  public String select(Column column) {
    return switch (column.family()) {
      case JSON -> "to_json(" + quote(column.name()) + ", map('ignoreNullFields', 'false'))";
      case INSTANT -> text(quote(column.name()));
      default -> super.select(column);
    };
  }

  /**
   * A plain timestamp is a zoned one, to which the column would be cast, and then prune nothing.
   */
  @Override
  public String literal(Column column, Value value) {
    String literal = super.literal(column, value);
    return column.family() == Family.TIMESTAMP
        ? literal.replaceFirst("^timestamp", "timestamp_ntz")
        : literal;
  }
}
