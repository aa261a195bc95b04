package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.repair.RepairDialect;
import java.util.List;

final class DuckdbRepairDialect extends RepairDialect {
  DuckdbRepairDialect() {
    super(new DuckdbDialect());
  }

  @Override
  protected List<String> opening() {
    return List.of("set timezone = 'UTC'", "begin");
  }

  @Override
  protected List<String> ending() {
    return List.of("commit");
  }

  @Override
  protected int rowsAnInsert() {
    return 500;
  }

  @Override
  protected String bytes(String hex) {
    return "unhex('" + hex + "')";
  }

  /** It takes its column's type from there. */
  @Override
  protected String structure(TableName table, Column column, String json) {
    return dialect.string(json) + "::json";
  }

  @Override
  protected String typed(Column column, Value value) {
    return cast(column, value);
  }
}
