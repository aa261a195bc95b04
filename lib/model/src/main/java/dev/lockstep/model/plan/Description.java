package dev.lockstep.model.plan;

import dev.lockstep.model.Ids;
import java.util.ArrayList;
import java.util.List;

/**
 * A table as its collector found it.
 *
 * @param key the primary key, if the engine enforces one over all the table's rows
 * @param zone the platform's zone for zoneless times
 */
public record Description(
    String engine,
    TableName table,
    List<Column> columns,
    List<String> key,
    String zone,
    Abilities abilities) {
  /** Changes when anything here does. */
  public String shape() {
    List<String> parts =
        new ArrayList<>(List.of(engine, table.text(), Ids.of(key), zone, abilities.toString()));
    columns.forEach(
        column -> parts.addAll(List.of(column.name(), column.type(), column.family().name())));
    return Ids.of(parts);
  }
}
