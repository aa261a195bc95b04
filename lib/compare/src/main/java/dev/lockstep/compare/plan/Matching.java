package dev.lockstep.compare.plan;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.value.Family;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which source column goes with which target column, after renames and exclusions. */
final class Matching {
  private final Check check;
  private final Both<Description> tables;
  private final boolean strict;
  private final Map<Column, Column> partners = new HashMap<>();
  private final Both<Set<Column>> excluded = Both.of(side -> new HashSet<>());

  /** Unless strict, a rule about a column that the tables lack is passed over. */
  Matching(Check check, Both<Description> tables, boolean strict) {
    this.check = check;
    this.tables = tables;
    this.strict = strict;
    check
        .rules()
        .rename()
        .forEach((from, to) ->
            ruled(Side.SOURCE, from, "rename")
                .ifPresent(source ->
                    ruled(Side.TARGET, to, "rename")
                        .ifPresent(target -> {
                          if (partners.containsValue(target)
                              || partners.put(source, target) != null) {
                            throw new Problem("rename names " + from + " or " + to + " twice");
                          }
                        })));
    pairBy(Function.identity());
    pairBy(Names::fold);
    check.rules().columns().exclude().stream()
        .filter(name -> Sort.named(name).isEmpty())
        .forEach(this::exclude);
  }

  /** The columns of a side that are not excluded. */
  List<Column> columns(Side side) {
    return tables.get(side).columns().stream()
        .filter(column -> !excluded.get(side).contains(column))
        .toList();
  }

  /** Excludes a column, and the one that it faces. */
  void leaveOut(Side side, Column column) {
    excluded.get(side).add(column);
    facing(side, column).ifPresent(excluded.get(side.other())::add);
  }

  Optional<Column> facing(Side side, Column column) {
    return side == Side.SOURCE ? partner(column) : origin(column);
  }

  /** A side's column for a name that may be the source's. */
  Column onSide(Side side, String name, String rule) {
    Optional<Column> source = find(Side.SOURCE, name);
    return (side == Side.SOURCE ? source : source.flatMap(this::partner).or(() -> find(side, name)))
        .orElseThrow(() -> missing(side, name, rule));
  }

  /** The target's column for a source column. */
  Optional<Column> partner(Column source) {
    return Optional.ofNullable(partners.get(source));
  }

  /** The source's column for a target column. */
  Optional<Column> origin(Column target) {
    return partners.entrySet().stream()
        .filter(pair -> pair.getValue().equals(target))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** A side's table, with each column of a file given the type of the column that it faces. */
  Description typed(Side side) {
    Description table = tables.get(side);
    return table.with(
        table.columns().stream()
            .map(column ->
                column.family() != Family.UNTYPED
                    ? column
                    : facing(side, column)
                        .filter(other -> other.family() != Family.UNTYPED)
                        .map(other -> column.typedBy(other, tables.get(side.other()).zone()))
                        .orElse(column.as(column.type(), Family.TEXT)))
            .toList(),
        table.key());
  }

  Optional<Column> find(Side side, String name) {
    return Names.find(name, tables.get(side).columns(), Column::name);
  }

  Column require(Side side, String name, String rule) {
    return find(side, name).orElseThrow(() -> missing(side, name, rule));
  }

  /** The column that a rule names. */
  Optional<Column> ruled(Side side, String name, String rule) {
    return strict ? Optional.of(require(side, name, rule)) : find(side, name);
  }

  Problem missing(Side side, String name, String rule) {
    return new Problem(
        rule
            + ": there is no column "
            + name
            + " in "
            + check.tables().get(side).label()
            + Names.hint(name, tables.get(side).columns().stream().map(Column::name).toList()));
  }

  private void exclude(String name) {
    Optional<Column> source = find(Side.SOURCE, name);
    Optional<Column> target =
        source
            .flatMap(this::partner)
            .or(() ->
                find(Side.TARGET, name)
                    .filter(column -> source.isEmpty() || origin(column).isEmpty()));
    if (strict && source.isEmpty() && target.isEmpty()) {
      throw missing(Side.SOURCE, name, "exclude");
    }
    source.or(() -> target.flatMap(this::origin)).ifPresent(excluded.source()::add);
    target.ifPresent(excluded.target()::add);
  }

  /**
   * Pairs the columns still free whose names, so spelled, are the same and stand once on each side.
   */
  private void pairBy(Function<String, String> spelling) {
    Both<Set<Column>> taken =
        new Both<>(Set.copyOf(partners.keySet()), Set.copyOf(partners.values()));
    Both<Map<String, List<Column>>> free =
        Both.of(side ->
            tables.get(side).columns().stream()
                .filter(column -> !taken.get(side).contains(column))
                .collect(Collectors.groupingBy(column -> spelling.apply(column.name()))));
    free.source()
        .forEach((name, sources) -> {
          List<Column> targets = free.target().getOrDefault(name, List.of());
          if (sources.size() == 1 && targets.size() == 1) {
            partners.put(sources.get(0), targets.get(0));
          }
        });
  }
}
