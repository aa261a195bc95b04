package dev.lockstep.coordinator;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checks in force, by name and by the tables that they watch. */
final class Checks {
  /** One side of a check. */
  record Watcher(Check check, Side side) {
    Check.TableRef table() {
      return check.tables().get(side);
    }
  }

  private final Map<String, Check> byName = new HashMap<>();
  private final Map<Check.TableRef, List<Watcher>> byBareName = new HashMap<>();

  Checks(List<Check> checks) {
    for (Check check : checks) {
      byName.put(check.name(), check);
      for (Side side : Side.values()) {
        byBareName
            .computeIfAbsent(bare(check.tables().get(side)), unused -> new ArrayList<>())
            .add(new Watcher(check, side));
      }
    }
  }

  int size() {
    return byName.size();
  }

  Optional<Check> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /**
   * Those whose table has this name; else, if that is unambiguous, without regard to case or
   * without its schema.
   */
  List<Watcher> watching(String platform, String table) {
    var wanted = new Check.TableRef(platform, table);
    List<Watcher> candidates = byBareName.getOrDefault(bare(wanted), List.of());
    List<Watcher> found = Names.matches(table, candidates, watcher -> watcher.table().table());
    if (found.isEmpty() && TableName.parse(table).qualifier().isEmpty()) {
      found = candidates;
    }
    List<String> tables =
        found.stream().map(watcher -> watcher.table().label()).distinct().toList();
    if (tables.size() > 1
        && found.stream().anyMatch(watcher -> !watcher.table().table().equals(table))) {
      throw new Problem(
          "the table '" + table + "' is ambiguous: it could be " + String.join(" or ", tables));
    }
    return found;
  }

  private static Check.TableRef bare(Check.TableRef table) {
    return new Check.TableRef(
        Names.fold(table.platform()), Names.fold(TableName.parse(table.table()).name()));
  }
}
