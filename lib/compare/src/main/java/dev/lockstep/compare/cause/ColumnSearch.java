package dev.lockstep.compare.cause;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the faults of one column. Its changed cells suggest some; the most convincing takes the
 * cells that it explains, and the search goes on among the rest.
 */
final class ColumnSearch {
  private static final int MOST_FAULTS = 6;

  /** Mostly one fault accounts for all, and a few cells show it. */
  private static final int FIRST_CELLS = 12;

  private static final int CELLS_THAT_SUGGEST = 120;
  private static final int CELLS_THAT_SUGGEST_TWO_STEPS = 12;
  private static final int MOST_TRIED = 16;

  /** The same two values in another row say less than new ones would. */
  private static final double SURPRISE_OF_A_REPEAT = 3;

  /** A fault, with the positions of the cells that it explains. */
  record Found(Fault fault, List<Integer> cells, double bits, boolean throughout) {}

  private final Plan.Pair column;
  private final List<Both<Value>> changed;
  private final List<Value> unchanged;

  /** Values of further target rows. A code among them was not mapped throughout. */
  private final List<Value> onTarget;

  private final boolean masked;
  private List<Integer> open;

  ColumnSearch(
      Plan.Pair column,
      List<Both<Value>> changed,
      List<Value> unchanged,
      List<Value> onTarget,
      boolean masked) {
    this.onTarget = onTarget;
    this.column = column;
    this.changed = changed;
    this.unchanged = unchanged;
    this.masked = masked;
    open = IntStream.range(0, changed.size()).boxed().toList();
  }

  /**
   * The most convincing first. An expected fault needs next to no evidence, if it has spared no
   * equal cell.
   */
  List<Found> faults(boolean expected) {
    List<Found> found = new ArrayList<>();
    while (!open.isEmpty() && found.size() < MOST_FAULTS) {
      Optional<Found> best = best(FIRST_CELLS, expected);
      if (open.size() > FIRST_CELLS
          && best.filter(it -> it.cells().size() == open.size()).isEmpty()) {
        best = best(CELLS_THAT_SUGGEST, expected);
      }
      if (best.isEmpty()) {
        break;
      }
      found.add(best.get());
      Set<Integer> taken = Set.copyOf(best.get().cells());
      open = open.stream().filter(cell -> !taken.contains(cell)).toList();
    }
    return found;
  }

  private Optional<Found> best(int suggesting, boolean expected) {
    return suggestions(suggesting).stream()
        .map(this::weigh)
        .filter(it -> it.bits() >= (expected && it.throughout() ? 0 : Chance.CONVINCING))
        .reduce((first, other) -> other.bits() > first.bits() ? other : first);
  }

  private List<Fault> suggestions(int suggesting) {
    if (masked) {
      return List.of(Fault.of(new Nulled()));
    }
    List<Both<Value>> cells = open.stream().map(changed::get).toList();
    Map<Fault, List<Both<Value>>> votes = new LinkedHashMap<>();
    Map<List<CauseKind>, Integer> voters = new HashMap<>();
    int doubles = 0;
    for (Both<Value> cell : cells.subList(0, Math.min(cells.size(), suggesting))) {
      List<Fault> faults = Fault.singles(column, cell).toList();
      if (faults.isEmpty() && doubles++ < CELLS_THAT_SUGGEST_TWO_STEPS) {
        faults = Fault.doubles(column, cell).toList();
      }
      faults.forEach(fault -> votes.computeIfAbsent(fault, _ -> new ArrayList<>()).add(cell));
      faults.stream()
          .map(Fault::kinds)
          .distinct()
          .forEach(kinds -> voters.merge(kinds, 1, Integer::sum));
    }
    List<Fault> suggested = new ArrayList<>();
    votes.entrySet().stream()
        .filter(it ->
            it.getValue().size()
                >= it.getKey().steps().get(0).leastShare()
                    * voters.getOrDefault(it.getKey().kinds(), 0))
        .sorted(Comparator.comparingInt(it -> -it.getValue().size()))
        .limit(MOST_TRIED)
        .forEach(it -> {
          suggested.add(it.getKey());
          suggested.addAll(
              inZones(
                  it.getKey(),
                  it.getValue().get(0).source(),
                  voters.getOrDefault(it.getKey().kinds(), 0) > it.getValue().size()));
        });
    ValueMapping.guess(cells, Stream.concat(unchanged.stream(), onTarget.stream()).toList())
        .map(Fault::of)
        .ifPresent(suggested::add);
    return suggested.stream().distinct().toList();
  }

  /** Daylight saving shows as a second shift, or as an hour's shift that spares some rows. */
  private List<Fault> inZones(Fault fault, Value example, boolean otherShifts) {
    if (!(fault.steps().get(0) instanceof TimeShift shift)
        || !(otherShifts || (Math.abs(shift.seconds()) == 3600 && !unchanged.isEmpty()))) {
      return List.of();
    }
    return shift
        .zones(example)
        .map(zoned ->
            new Fault(Stream.concat(Stream.of(zoned), fault.steps().stream().skip(1)).toList()))
        .toList();
  }

  /** A constant that was added can pass for a factor near 1 whose result was rounded. */
  private boolean haveOneDifference(List<Integer> cells) {
    return cells.stream()
            .map(changed::get)
            .map(cell ->
                cell.map(value -> requireNonNullElse(Tolerance.written(value), BigDecimal.ZERO)))
            .map(cell -> Numbers.canonical(cell.target().subtract(cell.source())))
            .distinct()
            .count()
        == 1;
  }

  private Found weigh(Fault fault) {
    List<Integer> cells =
        open.stream()
            .filter(i -> fault.explains(column, changed.get(i).source(), changed.get(i).target()))
            .toList();
    long values = cells.stream().map(i -> changed.get(i).source()).distinct().count();
    if (fault.steps().stream()
        .anyMatch(step ->
            values < step.fewestValues() || (step instanceof Scale && haveOneDifference(cells)))) {
      return new Found(fault, cells, Double.NEGATIVE_INFINITY, false);
    }
    double surprise = fault.steps().stream().mapToDouble(Alteration::surprise).max().orElseThrow();
    double bits =
        values * surprise
            + (cells.size() - values) * Math.min(surprise, SURPRISE_OF_A_REPEAT)
            - fault.steps().stream().mapToDouble(Alteration::cost).sum()
            - fault.steps().size()
            + 1
            - Chance.choices(cells.size(), open.size());
    boolean throughout = unchanged.stream().noneMatch(value -> fault.touches(column, value));
    return new Found(
        fault,
        cells,
        bits + (throughout ? Chance.apart(cells.size(), open.size(), unchanged.size()) : 0),
        throughout);
  }
}
