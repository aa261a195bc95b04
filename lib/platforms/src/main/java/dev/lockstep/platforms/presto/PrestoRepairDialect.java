package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.Overwriting;
import dev.lockstep.platforms.repair.RepairDialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Of a Hive table, Presto and Trino can delete only whole partitions. */
final class PrestoRepairDialect extends RepairDialect implements Overwriting {
  PrestoRepairDialect(Dialect dialect) {
    super(dialect);
  }

  @Override
  protected int rowsAnInsert() {
    return 500;
  }

  @Override
  protected Optional<Overwriting> overwriting() {
    return Optional.of(this);
  }

  @Override
  protected String structure(TableName table, Column column, String json) {
    return "cast(json_parse(" + dialect.string(json) + ") as " + column.type() + ")";
  }

  @Override
  protected String typed(Column column, Value value) {
    return cast(column, value);
  }

  @Override
  public List<String> partitionColumns(Session session, TableName table) throws SQLException {
    List<String> names = new ArrayList<>();
    session.query(
        "show columns from " + dialect.table(table),
        row -> {
          if ("partition key".equals(row.getString("Extra"))) {
            names.add(row.getString("Column"));
          }
        });
    return names;
  }

  @Override
  public List<String> replace(
      String table,
      Map<Column, Value> partition,
      String condition,
      List<String> columns,
      String kept) {
    return List.of(
        "delete from " + table + (partition.isEmpty() ? "" : " where " + condition),
        "insert into " + table + " select * from " + kept);
  }
}
