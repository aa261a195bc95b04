package dev.lockstep.compare.plan;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.InSql;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sorts the columns of two tables into those that are compared, and those that are not. */
final class Pairing {
  /** By source column. Each has the role of an exact column, and no tolerance yet. */
  final Map<Column, Plan.Pair> comparable = new LinkedHashMap<>();

  final List<Plan.Gap> gaps = new ArrayList<>();
  final List<String> order = new ArrayList<>();

  /** What a type's or a platform's rule leaves out, which the check's reader cannot see. */
  final List<String> skipped = new ArrayList<>();

  private final Check check;
  private final Both<Description> tables;
  private final Loosening loosening;

  /** No rule of a type leaves out the columns to keep. */
  Pairing(
      Check check,
      Both<Description> tables,
      Matching matching,
      Loosening loosening,
      Set<Column> keep) {
    this.check = check;
    this.tables = tables;
    this.loosening = loosening;
    Set<Column> extra = new LinkedHashSet<>(matching.columns(Side.TARGET));
    for (Column source : matching.columns(Side.SOURCE)) {
      Optional<Column> target = matching.partner(source);
      target.ifPresent(extra::remove);
      if (!keep.contains(source)
          && loosening.excludes(
              new Both<>(source, target.orElse(source)),
              target.isPresent() ? List.of(Side.values()) : List.of(Side.SOURCE))) {
        skipped.add(source.name());
        continue;
      }
      order.add(source.name());
      target.ifPresentOrElse(
          it -> pair(new Both<>(source, it)),
          () ->
              gap(
                  source,
                  Plan.Gap.Reason.NOT_ON_TARGET,
                  "the target lacks the column " + source.name()));
    }
    if (order.isEmpty()) {
      throw new Problem("every column of " + check.tables().source().label() + " is excluded");
    }
    for (Column target : extra) {
      if (loosening.excludes(new Both<>(target, target), List.of(Side.TARGET))) {
        skipped.add(target.name());
      } else {
        gap(
            target,
            Plan.Gap.Reason.ONLY_ON_TARGET,
            "the column " + target.name() + " exists only on the target");
      }
    }
  }

  private void pair(Both<Column> columns) {
    Column source = columns.source();
    Optional<Plan.Pair> pair =
        Kinds.of(source, columns.target())
            .map(kind ->
                new Plan.Pair(
                    columns, kind, Role.EXACT, null, null, loosening.loose(columns, kind)));
    Optional<String> obstacle =
        pair.isPresent()
            ? unhashable(pair.get())
            : Optional.of(
                "it is "
                    + source.type()
                    + " on the source and "
                    + columns.target().type()
                    + " on the target");
    obstacle.ifPresentOrElse(
        why ->
            gap(source, Plan.Gap.Reason.INCOMPARABLE, source.name() + " was not compared: " + why),
        () -> comparable.put(source, pair.orElseThrow()));
  }

  private Optional<String> unhashable(Plan.Pair pair) {
    return Stream.of(Side.values())
        .filter(side -> tables.get(side).abilities().streaming() == Streaming.FORBID)
        .flatMap(side ->
            InSql.obstacle(pair, side, tables.get(side))
                .map(what ->
                    check.tables().get(side).platform()
                        + " forbids streaming, and its SQL cannot "
                        + what)
                .stream())
        .findFirst();
  }

  private void gap(Column column, Plan.Gap.Reason reason, String note) {
    gaps.add(new Plan.Gap(column.name(), reason, note));
  }
}
