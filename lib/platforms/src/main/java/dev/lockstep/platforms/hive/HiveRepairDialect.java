package dev.lockstep.platforms.hive;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.Overwriting;
import dev.lockstep.platforms.repair.RepairDialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For Hive and Spark. A partition is named in full, so that one that keeps no row is emptied. */
final class HiveRepairDialect extends RepairDialect implements Overwriting {
  private final HiveCatalog catalog;

  HiveRepairDialect(HiveCatalog catalog) {
    super(catalog.dialect());
    this.catalog = catalog;
  }

  @Override
  protected List<String> opening() {
    return catalog.spark()
        ? List.of(
            "set spark.sql.session.timeZone=UTC",
            "set spark.sql.ansi.enabled=true",
            "set spark.sql.parser.escapedStringLiterals=false",
            "set hive.exec.dynamic.partition.mode=nonstrict",
            "set spark.sql.sources.partitionOverwriteMode=static")
        : List.of("set hive.local.time.zone=UTC", "set hive.exec.dynamic.partition.mode=nonstrict");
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
  protected String bytes(String hex) {
    return "unhex('" + hex + "')";
  }

  @Override
  protected String structure(TableName table, Column column, String json) {
    if (!catalog.spark()) {
      throw new Problem(
          "there can be no repair script, as Hive cannot make a value of "
              + column.name()
              + " from JSON");
    }
    return "from_json("
        + dialect.string(json)
        + ", "
        + dialect.string(column.type())
        + ", map('mode', 'FAILFAST'))";
  }

  @Override
  protected String typed(Column column, Value value) {
    return cast(column, value);
  }

  @Override
  public List<String> partitionColumns(Session session, TableName table) throws SQLException {
    return catalog.partitionColumns(session, table);
  }

  @Override
  public List<String> replace(
      String table,
      Map<Column, Value> partition,
      String condition,
      List<String> columns,
      String kept) {
    List<String> others = new ArrayList<>(columns);
    List<String> values = new ArrayList<>();
    partition.forEach((column, value) -> {
      others.remove(dialect.quote(column.name()));
      values.add(dialect.quote(column.name()) + " = " + inPartition(column, value));
    });
    return List.of(
        "insert overwrite table "
            + table
            + (values.isEmpty() ? "" : " partition (" + String.join(", ", values) + ")")
            + " select "
            + String.join(", ", others)
            + " from "
            + kept);
  }

  private String inPartition(Column column, Value value) {
    if (value instanceof Value.Null) {
      return catalog.spark() ? "null" : "'__HIVE_DEFAULT_PARTITION__'";
    }
    return dialect.string(spelled(column, value));
  }
}
