package dev.lockstep.platforms.repair;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.pushdown.SqlRowText;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * By overwriting each partition that loses a row with the rows that it keeps. Those pass through a
 * table of their own, since not every engine can overwrite what it is reading.
 */
final class PartitionByPartition implements Removal {
  private static final String KEY_TEXT = "lockstep_key";

  private final Target target;
  private final Overwriting overwriting;
  private final List<Integer> partitionColumns = new ArrayList<>();
  private final Section keys;
  private final String keyTable;
  private final String keptTable;

  /** A row of each partition, by the partition's values. */
  private final Map<List<Value>, List<Value>> partitions = new LinkedHashMap<>();

  PartitionByPartition(
      Target target, Overwriting overwriting, List<String> partitionNames, Section keys) {
    this.target = target;
    this.overwriting = overwriting;
    this.keys = keys;
    for (String name : partitionNames) {
      partitionColumns.add(
          target.all.stream()
              .filter(i -> target.column(i).name().equals(name))
              .findFirst()
              .orElseThrow(() ->
                  new Problem(
                      "there can be no repair script, as the partition column "
                          + name
                          + " is not compared")));
    }
    TableName table = target.description.table();
    keyTable = target.dialect.table(table.sibling(table.name() + "_lockstep_keys"));
    keptTable = target.dialect.table(table.sibling(table.name() + "_lockstep_kept"));
  }

  @Override
  public void remove(List<Value> row, boolean first) throws IOException {
    if (first) {
      keys.insert(target, keyTable, target.key, row);
    }
    partitions.putIfAbsent(partitionColumns.stream().map(row::get).toList(), row);
  }

  @Override
  public boolean update(Both<List<Value>> row) {
    return false;
  }

  @Override
  public void writeTo(Writer script) throws IOException {
    if (partitions.isEmpty()) {
      return;
    }
    String keyColumns = target.key.stream().map(target::quoted).collect(joining(", "));
    script.write(
        "create table "
            + keyTable
            + " as select "
            + keyColumns
            + " from "
            + target.name()
            + " where 1 = 0;\n");
    keys.copyTo(script);
    for (List<Value> row : partitions.values()) {
      for (String statement : overwrite(row)) {
        script.write(statement + ";\n");
      }
    }
    script.write("drop table " + keyTable + ";\n");
  }

  /** Keys are joined by their text, which is exact and never NULL. */
  private List<String> overwrite(List<Value> row) {
    String text =
        new SqlRowText(target.engine, ZoneOffset.UTC, "")
            .text(
                target.key.stream()
                    .map(target::column)
                    .map(RepairDialect::identifying)
                    .map(Scan.Field::of)
                    .toList());
    List<String> columns =
        target.description.columns().stream()
            .map(column -> target.dialect.quote(column.name()))
            .toList();
    String inPartition = target.condition(partitionColumns, row);
    Map<Column, Value> partition = new LinkedHashMap<>();
    partitionColumns.forEach(i -> partition.put(target.column(i), target.stored(i, row.get(i))));
    List<String> statements = new ArrayList<>();
    statements.add(
        "create table "
            + keptTable
            + " as select "
            + String.join(", ", columns)
            + " from "
            + target.name()
            + "\n  left join (select distinct "
            + text
            + " as "
            + KEY_TEXT
            + " from "
            + keyTable
            + ") removed"
            + "\n  on "
            + text
            + " = "
            + KEY_TEXT
            + "\n  where "
            + inPartition
            + " and ("
            + KEY_TEXT
            + " is null"
            + target.filter().map(filter -> " or not coalesce(" + filter + ", false)").orElse("")
            + ")");
    statements.addAll(
        overwriting.replace(target.name(), partition, inPartition, columns, keptTable));
    statements.add("drop table " + keptTable);
    return statements;
  }
}
