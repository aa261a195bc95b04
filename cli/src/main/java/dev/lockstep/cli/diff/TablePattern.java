package dev.lockstep.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that a name with a star in it stands for, on both sides. */
final class TablePattern {
  private final TableName targetPattern;
  private final Both<List<TableName>> tables;

  TablePattern(String source, @Nullable String target, Both<Platform> platforms) {
    TableName sourcePattern = TableName.parse(source);
    targetPattern = target == null ? sourcePattern : TableName.parse(target);
    if (!targetPattern.name().equals("*") && !targetPattern.name().equals(sourcePattern.name())) {
      throw new Problem("with a pattern, the target must be a schema, written as 'schema.*'");
    }
    Pattern glob =
        Pattern.compile(
            Stream.of(sourcePattern.name().split("\\*", -1))
                .map(Pattern::quote)
                .collect(joining(".*")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    tables =
        Both.of(side -> {
          TableName pattern = side.pick(sourcePattern, targetPattern);
          return platforms.get(side).job().tables(pattern.qualifier()).stream()
              .filter(table -> glob.matcher(table.name()).matches())
              .map(table -> pattern.sibling(table.name()))
              .sorted(Comparator.comparing(TableName::name))
              .toList();
        });
    if (tables.source().isEmpty()) {
      throw new Problem("no table on " + platforms.source().config().name() + " matches " + source);
    }
  }

  List<TableName> sources() {
    return tables.source();
  }

  /**
   * For a rule that must not be passed over for a typo: some source table has each of its columns.
   */
  void requireColumns(List<String> names, String rule, Job source) {
    List<String> unseen =
        new ArrayList<>(names.stream().filter(name -> Sort.named(name).isEmpty()).toList());
    for (Iterator<TableName> each = sources().iterator(); each.hasNext() && !unseen.isEmpty(); ) {
      List<Column> columns = source.describe(each.next().text(), Reading.PLAIN).columns();
      unseen.removeIf(name -> Names.find(name, columns, Column::name).isPresent());
    }
    if (!unseen.isEmpty()) {
      throw new Problem(rule + ": no table of the pattern has a column " + unseen.get(0));
    }
  }

  Optional<TableName> partner(TableName source) {
    return Names.find(source.name(), tables.target(), TableName::name);
  }

  /** The name that a source table's partner should have. */
  TableName expected(TableName source) {
    return targetPattern.sibling(source.name());
  }

  List<String> onlyOnTarget() {
    Set<String> sources =
        tables.source().stream().map(table -> Names.fold(table.name())).collect(Collectors.toSet());
    return tables.target().stream()
        .map(TableName::name)
        .filter(name -> !sources.contains(Names.fold(name)))
        .toList();
  }
}
