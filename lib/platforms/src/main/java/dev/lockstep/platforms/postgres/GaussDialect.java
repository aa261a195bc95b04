package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;

final class GaussDialect extends PostgresDialect {
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    if (column.type().equals(GaussHashDialect.MARKED)) {
      return name;
    }
    return GaussType.named(column.type())
        .map(type -> type.select(name))
        .orElseGet(() -> super.select(column));
  }

  /** A cast would keep partitions from being pruned. */
  @Override
  public String operand(Column column) {
    return column.family() == Family.TIMESTAMP ? quote(column.name()) : super.operand(column);
  }
}
