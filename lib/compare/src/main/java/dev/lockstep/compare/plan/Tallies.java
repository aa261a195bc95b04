package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side's tallies, as they are gathered. Rules that group and filter alike share one. */
final class Tallies {
  private record Grouping(List<Scan.Field> by, List<String> filters) {}

  private final Description table;
  private final String platform;
  private final List<String> checkFilters;
  private final List<Supplier<Tally>> made = new ArrayList<>();
  private final Map<Grouping, Integer> positions = new HashMap<>();
  private final Map<Integer, SequencedMap<Scan.Field, Set<Stat>>> asked = new HashMap<>();

  Tallies(Description table, String platform, List<String> checkFilters) {
    this.table = table;
    this.platform = platform;
    this.checkFilters = checkFilters;
  }

  /** Returns its position. */
  int add(Tally.Work work, List<String> filters) {
    made.add(() -> tally(work, filters));
    return made.size() - 1;
  }

  /** The position of the totals of these groups. */
  int grouped(List<Scan.Field> by, List<String> filters) {
    return positions.computeIfAbsent(
        new Grouping(by, filters),
        _ -> {
          SequencedMap<Scan.Field, Set<Stat>> columns = new LinkedHashMap<>();
          asked.put(made.size(), columns);
          made.add(() ->
              tally(
                  new Tally.Totals(
                      by,
                      columns.entrySet().stream()
                          .map(it -> new Tally.Asked(it.getKey(), it.getValue(), 0))
                          .toList()),
                  filters));
          return made.size() - 1;
        });
  }

  /** Has those totals take what a metric needs. With no field, it is the count of rows. */
  Ruling.Operand ask(int tally, Metric metric, Scan.@Nullable Field field) {
    if (field == null) {
      return new Ruling.Operand(metric, -1);
    }
    SequencedMap<Scan.Field, Set<Stat>> columns = requireNonNull(asked.get(tally));
    Set<Stat> stats = columns.computeIfAbsent(field, _ -> EnumSet.noneOf(Stat.class));
    stats.addAll(metric.needs());
    if (field.kind() == Kind.FLOAT && stats.contains(Stat.SUM)) {
      stats.add(Stat.MAGNITUDE);
    }
    return new Ruling.Operand(metric, List.copyOf(columns.keySet()).indexOf(field));
  }

  /** Whether the side may take a metric at all. */
  boolean allows(Metric metric, Scan.Field field) {
    return table.abilities().streaming() != Streaming.FORBID
        || Tally.obstacle(field, metric.needs(), table).isEmpty();
  }

  List<Tally> list() {
    return made.stream().map(Supplier::get).toList();
  }

  private Tally tally(Tally.Work work, List<String> filters) {
    var tally =
        new Tally(
            work,
            filters,
            Tally.namedIn(Stream.concat(checkFilters.stream(), filters.stream()).toList(), table),
            true);
    Stream<Tally.Asked> needs =
        work instanceof Tally.Totals totals
            ? Stream.concat(totals.by().stream().map(Tallies::telling), totals.columns().stream())
            : tally.fields().stream().map(Tallies::telling);
    Optional<String> obstacle =
        needs.flatMap(it -> Tally.obstacle(it.field(), it.stats(), table).stream()).findFirst();
    if (obstacle.isPresent() && table.abilities().streaming() == Streaming.FORBID) {
      throw new Problem(
          "rules: " + platform + " forbids streaming, and its SQL cannot " + obstacle.get());
    }
    return new Tally(work, filters, tally.filtered(), obstacle.isEmpty());
  }

  /** To group by a column is to tell its values apart. */
  private static Tally.Asked telling(Scan.Field field) {
    return new Tally.Asked(field, Set.of(Stat.DISTINCT), 0);
  }
}
