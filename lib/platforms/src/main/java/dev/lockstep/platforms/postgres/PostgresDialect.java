package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Dialect;

final class PostgresDialect implements Dialect {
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

  /** An E string means the same whatever standard_conforming_strings says. */
  @Override
  public String string(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
