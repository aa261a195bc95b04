package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.CheckPattern;
import dev.lockstep.model.config.CheckSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables that a check or a pattern between two platforms has already. */
final class Covered {
  private final Both<Set<String>> checked;
  private final List<CheckPattern> patterns;

  Covered(Optional<CheckSet> set, Both<String> platforms) {
    Predicate<Check> between =
        check -> check.tables().map(Check.TableRef::platform).equals(platforms);
    checked =
        Both.of(side ->
            set.stream()
                .flatMap(it -> it.checks().stream())
                .filter(between)
                .map(check -> Names.fold(check.tables().get(side).table()))
                .collect(Collectors.toSet()));
    patterns =
        set.stream()
            .flatMap(it -> it.patterns().stream())
            .filter(it -> between.test(it.like()))
            .toList();
  }

  boolean has(Side side, Entry table) {
    return Stream.of(table.name(), table.description().table())
        .anyMatch(name ->
            checked.get(side).contains(Names.fold(name.text()))
                || patterns.stream()
                    .map(CheckPattern::rule)
                    .flatMap(rule ->
                        rule.stem(side, name.name()).map(stem -> rule.table(side, stem)).stream())
                    .anyMatch(it -> it.text().equalsIgnoreCase(name.text())));
  }
}
