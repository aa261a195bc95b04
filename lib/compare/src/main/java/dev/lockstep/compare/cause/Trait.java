package dev.lockstep.compare.cause;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What some of the rows that were hit have in one column, and no other row has: certain values, or
 * any from the first to the last.
 */
record Trait(int column, List<Value> values, boolean range, List<Line> lines) {
  private static final int SHOWN = 4;
  private static final int GLANCE = 16;

  /** The convincing trait that the most rows have. Of two such, a single code is the plainer. */
  static Optional<Trait> widest(
      Plan plan, List<Line> hit, List<Line> others, IntPredicate inRanges) {
    return widest(plan, column -> true, hit, others, inRanges);
  }

  /** One that all the rows have. */
  static Optional<Trait> ofAll(Plan plan, List<Line> hit, List<Line> others) {
    return widest(plan, column -> mayPart(column, hit, others), hit, others, any -> true)
        .filter(trait -> trait.lines.size() == hit.size());
  }

  /** Spares most columns their sorting: a few rows show that no codes and no range will do. */
  private static boolean mayPart(int column, List<Line> hit, List<Line> others) {
    List<Value> some = hit.stream().limit(GLANCE).map(line -> line.get(column)).toList();
    Value low = Collections.min(some, Value.ORDER);
    Value high = Collections.max(some, Value.ORDER);
    boolean ranged = true;
    for (Line line : others.subList(0, Math.min(GLANCE, others.size()))) {
      Value other = line.get(column);
      if (some.contains(other)) {
        return false;
      }
      ranged &= Value.ORDER.compare(other, low) < 0 || Value.ORDER.compare(other, high) > 0;
    }
    // A code convinces only if several rows have it.
    Set<Value> seen = new HashSet<>();
    return ranged
        || hit.stream()
            .allMatch(line -> !seen.add(line.get(column)) || 2 * seen.size() <= hit.size());
  }

  private static Optional<Trait> widest(
      Plan plan, IntPredicate tried, List<Line> hit, List<Line> others, IntPredicate inRanges) {
    if (Chance.apart(hit.size(), hit.size(), others.size()) < Chance.CONVINCING) {
      return Optional.empty();
    }
    return plan.shownPositions().stream()
        .filter(column -> !plan.masks(column) && tried.test(column))
        .flatMap(column -> of(plan, column, hit, others, inRanges.test(column)))
        .min(
            Comparator.comparingInt((Trait it) -> -it.lines.size())
                .thenComparing(it -> it.range || it.values.size() > 1)
                .thenComparing(it -> plan.pairs().get(it.column).role() != Role.KEY)
                .thenComparingInt(it -> it.values.size()));
  }

  private static Stream<Trait> of(
      Plan plan, int column, List<Line> hit, List<Line> others, boolean inRanges) {
    Map<Value, List<Line>> byValue = new HashMap<>();
    hit.forEach(
        line -> byValue.computeIfAbsent(line.get(column), _ -> new ArrayList<>()).add(line));
    double least = Chance.CONVINCING + Chance.bits((double) plan.pairs().size() * byValue.size());
    Predicate<Trait> convincing =
        trait -> Chance.apart(trait.lines.size(), hit.size(), others.size()) >= least;
    // An empty list stands for a value that another row has.
    others.stream()
        .map(line -> line.get(column))
        .filter(value -> inRanges || byValue.containsKey(value))
        .forEach(value -> byValue.put(value, List.of()));

    boolean temporal = plan.pairs().get(column).kind().temporal();
    List<Value> codes =
        byValue.keySet().stream()
            .filter(value -> !temporal || value.equals(Value.Null.VALUE))
            .filter(value -> convincing.test(having(column, List.of(value), false, byValue)))
            .sorted(Value.ORDER)
            .toList();
    List<Trait> traits = new ArrayList<>();
    if (!codes.isEmpty()) {
      traits.add(having(column, codes, false, byValue));
    }
    if (inRanges) {
      runs(byValue).stream()
          .filter(run -> temporal || run.size() > 2)
          .map(run -> having(column, run, true, byValue))
          .filter(convincing)
          .forEach(traits::add);
    }
    return traits.stream();
  }

  private static List<List<Value>> runs(Map<Value, List<Line>> unsorted) {
    NavigableMap<Value, List<Line>> byValue = new TreeMap<>(Value.ORDER);
    byValue.putAll(unsorted);
    List<List<Value>> runs = new ArrayList<>();
    boolean broken = true;
    for (var entry : byValue.tailMap(Value.Null.VALUE, false).entrySet()) {
      if (broken && !entry.getValue().isEmpty()) {
        runs.add(new ArrayList<>());
      }
      broken = entry.getValue().isEmpty();
      if (!broken) {
        runs.getLast().add(entry.getKey());
      }
    }
    return runs;
  }

  private static Trait having(
      int column, List<Value> values, boolean range, Map<Value, List<Line>> byValue) {
    return new Trait(
        column,
        values,
        range,
        values.stream().flatMap(value -> requireNonNull(byValue.get(value)).stream()).toList());
  }

  /** Such as "channel = 'APP2'". */
  String text(Plan plan) {
    Plan.Pair pair = plan.pairs().get(column);
    List<String> shown = values.stream().map(value -> Wording.value(value, pair)).toList();
    if (shown.size() == 1) {
      return pair.name() + " = " + shown.get(0);
    }
    return range
        ? pair.name() + " from " + shown.get(0) + " to " + shown.getLast()
        : pair.name()
            + " in ("
            + String.join(", ", shown.subList(0, Math.min(SHOWN, shown.size())))
            + (shown.size() > SHOWN ? " and " + (shown.size() - SHOWN) + " more)" : ")");
  }
}
