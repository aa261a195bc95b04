package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import dev.lockstep.model.config.ColumnRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as its collector found it.
 *
 * @param key the primary key, if the engine enforces one over all the table's rows
 * @param zone the platform's zone for zoneless times
 * @param defaults the platform's rules, for every check that reads it
 */
public record Description(
    String engine,
    TableName table,
    List<Column> columns,
    List<String> key,
    String zone,
    Abilities abilities,
    @Nullable ColumnRules defaults,
    Secrecy secrecy) {

  /** Changes when anything here does. */
  public String shape() {
    List<String> parts =
        new ArrayList<>(
            List.of(
                engine, table.text(), Ids.of(key), zone, abilities.toString(), secrecy.toString()));
    if (defaults != null) {
      parts.add(defaults.id());
    }
    for (Column column : columns) {
      parts.addAll(
          List.of(
              column.name(),
              column.type(),
              column.family().name(),
              requireNonNullElse(column.sql(), ""),
              requireNonNullElse(column.charset(), "")));
    }
    return Ids.of(parts);
  }

  public boolean isFiles() {
    return engine.equals("files");
  }

  public Description with(List<Column> otherColumns, List<String> otherKey) {
    return new Description(
        engine, table, otherColumns, otherKey, zone, abilities, defaults, secrecy);
  }
}
