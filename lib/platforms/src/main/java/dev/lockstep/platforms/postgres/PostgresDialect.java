package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;

class PostgresDialect implements Dialect {
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    if (PostgresType.named(column.type()).isPresent()) {
      return name;
    }
    return switch (column.family()) {
      case EXACT -> column.type().equals("money") ? name + "::numeric" : name + "::bigint::numeric";
      case TIME -> "(" + name + " at time zone 'UTC')::time";
      case JSON ->
          column.type().matches("jsonb?") ? name + "::text" : "to_json(" + name + ")::text";
      // Unlike a cast, format gives the type's own text: no netmask is added to an address.
      case OTHER -> "case when " + name + " is not null then format('%s', " + name + ") end";
      default -> name + "::text";
    };
  }

  @Override
  public String operand(Column column) {
    return column.type().equals("boolean") ? quote(column.name()) + "::int" : select(column);
  }

  /**
   * Against a literal of the column's own type, partitions are pruned when the query is planned.
   */
  @Override
  public String literal(Column column, Value value) {
    return column.family() == Family.INSTANT && value instanceof Value.Moment moment
        ? "timestamptz '" + Times.show(moment, Kind.TIMESTAMP) + "+00'"
        : Dialect.super.literal(column, value);
  }

  /** An E string means the same whatever standard_conforming_strings says. */
  @Override
  public String string(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
