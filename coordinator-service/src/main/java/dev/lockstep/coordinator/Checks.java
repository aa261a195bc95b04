package dev.lockstep.coordinator;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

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

  private final Patterns patterns;

  final CheckSet set;
  final Timetable timetable;
  final String yaml;
  final String version;

  Checks(CheckSet set) {
    this.set = set;
    timetable = new Timetable(set);
    yaml = set.yaml();
    version = Ids.of(yaml);
    patterns = new Patterns(set.patterns(), this::own);
    for (Check check : set.checks()) {
      byName.put(check.name(), check);
      for (Side side : Side.values()) {
        byBareName
            .computeIfAbsent(bare(check.tables().get(side)), _ -> new ArrayList<>())
            .add(new Watcher(check, side));
      }
    }
  }

  Optional<Check> named(String name) {
    return Optional.ofNullable(byName.get(name)).or(() -> patterns.named(name));
  }

  /**
   * Those whose table has this name, however their checks spell it.
   *
   * @param described the table's full name on its platform, once that is known
   */
  List<Watcher> watching(
      String platform, String written, Function<Watcher, Optional<TableName>> described) {
    String table = TableName.parse(written).text();
    Function<Watcher, String> fullName =
        watcher -> described.apply(watcher).map(TableName::text).orElse(watcher.table().table());
    List<Watcher> all = candidates(platform, table);
    // Where a table's own check may be meant, no pattern is: that check may mask a column.
    List<Watcher> meant =
        all.stream()
            .filter(it -> !it.check().shared() && mayBeOne(fullName.apply(it), table))
            .toList();
    List<Watcher> candidates =
        all.stream()
            .filter(it ->
                !it.check().shared()
                    || meant.stream().noneMatch(own -> Patterns.areRivals(own.check(), it.check())))
            .toList();
    List<Watcher> found = Names.matches(table, candidates, watcher -> watcher.table().table());
    if (found.isEmpty() && TableName.parse(table).qualifier().isEmpty()) {
      found = candidates;
    }
    if (found.size() == candidates.size() && spellings(found).size() <= 1) {
      return found;
    }
    List<String> tables = found.stream().map(fullName).distinct().toList();
    if (tables.size() > 1 && spellings(found).size() > 1) {
      throw new Problem(
          "the table '"
              + table
              + "' is ambiguous: it could be "
              + String.join(" or ", tables)
              + " on "
              + platform);
    }
    List<Watcher> byFullName =
        Names.matches(
            table,
            candidates.stream().filter(watcher -> described.apply(watcher).isPresent()).toList(),
            fullName);
    return candidates.stream()
        .filter(watcher -> tables.contains(fullName.apply(watcher)) || byFullName.contains(watcher))
        .toList();
  }

  /** Whether some check has a table, or may have. */
  boolean watch(Check.TableRef table) {
    return candidates(table.platform(), table.table()).stream()
        .anyMatch(watcher -> mayBeOne(watcher.table().table(), table.table()));
  }

  /** Why an event has no watcher. */
  String unwatched(String platform, String table) {
    List<String> alike = spellings(candidates(platform, table));
    return "no check has the table "
        + table
        + " on "
        + platform
        + (alike.isEmpty() ? "" : " (did you mean '" + String.join("' or '", alike) + "'?)");
  }

  private List<Watcher> candidates(String platform, String table) {
    var named = new Check.TableRef(platform, table);
    return Stream.concat(own(named).stream(), patterns.watchers(named)).toList();
  }

  private List<Watcher> own(Check.TableRef table) {
    return byBareName.getOrDefault(bare(table), List.of());
  }

  /** Whether two names differ only in case, or in parts that one leaves out. */
  private static boolean mayBeOne(String one, String other) {
    List<String> a = TableName.parse(Names.fold(one)).parts().reversed();
    List<String> b = TableName.parse(Names.fold(other)).parts().reversed();
    int common = Math.min(a.size(), b.size());
    return a.subList(0, common).equals(b.subList(0, common));
  }

  private static List<String> spellings(List<Watcher> watchers) {
    return watchers.stream().map(watcher -> watcher.table().table()).distinct().toList();
  }

  private static Check.TableRef bare(Check.TableRef table) {
    return new Check.TableRef(
        Names.fold(table.platform()), Names.fold(TableName.parse(table.table()).name()));
  }
}
