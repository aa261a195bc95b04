package dev.lockstep.coordinator;

import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.CheckPattern;
import dev.lockstep.model.plan.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes the check that a pattern stands for, when its table is named. Between two platforms, a
 * table's own check comes first, and then the first pattern that matches it on its side.
 *
 * @param own the watchers, apart from patterns, of the tables with a table's bare name
 */
record Patterns(List<CheckPattern> all, Function<Check.TableRef, List<Checks.Watcher>> own) {
  Optional<Check> named(String name) {
    int end = name.indexOf(CheckPattern.SEPARATOR);
    return all.stream()
        .filter(pattern -> end > 0 && pattern.like().name().equals(name.substring(0, end)))
        .flatMap(pattern -> check(pattern, name.substring(end + 1)).stream())
        .findFirst();
  }

  /** Those of the tables with this one's bare name, in any schema. */
  Stream<Checks.Watcher> watchers(Check.TableRef table) {
    String name = TableName.parse(table.table()).name();
    return all.stream()
        .flatMap(pattern ->
            Stream.of(Side.values())
                .filter(side -> platform(pattern.like(), side).equals(Names.fold(table.platform())))
                .flatMap(side ->
                    pattern.rule().stem(side, name).flatMap(stem -> check(pattern, stem)).stream()
                        .map(check -> new Checks.Watcher(check, side))));
  }

  private Optional<Check> check(CheckPattern pattern, String stem) {
    Check check = pattern.check(stem);
    return Optional.of(check)
        .filter(_ ->
            Stream.of(Side.values())
                .flatMap(side -> rivals(pattern, side, check.tables().get(side)))
                .noneMatch(rival -> covers(rival, check)));
  }

  private Stream<Checks.Watcher> rivals(CheckPattern pattern, Side side, Check.TableRef table) {
    String name = TableName.parse(table.table()).name();
    return Stream.concat(
        own.apply(table).stream(),
        all.stream()
            .takeWhile(other -> !other.equals(pattern))
            .flatMap(other -> other.rule().stem(side, name).map(other::check).stream())
            .map(other -> new Checks.Watcher(other, side)));
  }

  /** Whether two checks are between the same platforms. */
  static boolean areRivals(Check one, Check other) {
    return Stream.of(Side.values())
        .allMatch(side -> platform(one, side).equals(platform(other, side)));
  }

  private static boolean covers(Checks.Watcher other, Check check) {
    return areRivals(other.check(), check)
        && Names.fold(other.table().table())
            .equals(Names.fold(check.tables().get(other.side()).table()));
  }

  private static String platform(Check check, Side side) {
    return Names.fold(check.tables().get(side).platform());
  }
}
