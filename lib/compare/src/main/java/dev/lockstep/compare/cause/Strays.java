package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Pairs rows that no key has paired: those whose key was damaged, or that have none. */
final class Strays {
  private final Plan plan;
  private final boolean sampled;
  private final List<Integer> key;
  private final Both<Set<Line>> open;
  private final List<Both<Line>> pairs = new ArrayList<>();

  private Strays(Plan plan, Both<List<Line>> lines, boolean sampled) {
    this.sampled = sampled;
    this.plan = plan;
    key = plan.keyPositions();
    open = lines.map(LinkedHashSet::new);
  }

  /** Each pair is only a guess, until a cause accounts for it. */
  static List<Both<Line>> pair(Plan plan, Both<List<Line>> lines, boolean sampled) {
    var strays = new Strays(plan, lines, sampled);
    List<Integer> key = strays.key;
    List<Integer> others =
        plan.shownPositions().stream().filter(column -> !key.contains(column)).toList();
    if (plan.keyed()) {
      key.forEach(strays::byShift);
      strays.by(line -> line.get(key).stream().map(Strays::plain).toList(), false);
      strays.by(line -> line.get(others), true);
    }
    for (int column : others) {
      strays.by(line -> List.of(line.get(column)), true);
    }
    if (!plan.keyed()) {
      strays.by(line -> line.values.stream().map(Strays::plain).toList(), false);
    }
    return strays.pairs;
  }

  /** If a key's first and last times have moved alike, so may all between. */
  private void byShift(int column) {
    Both<java.util.LongSummaryStatistics> times =
        open.map(lines ->
            lines.stream()
                .map(line -> line.get(column))
                .filter(Value.Moment.class::isInstance)
                .mapToLong(value -> ((Value.Moment) value).second())
                .summaryStatistics());
    long shift = times.target().getMin() - times.source().getMin();
    if (times.source().getCount() > 1
        && shift != 0
        && shift == times.target().getMax() - times.source().getMax()) {
      var moved = new TimeShift(shift, null, false);
      by(
          line ->
              key.stream()
                  .map(i ->
                      i == column && open.source().contains(line)
                          ? moved.apply(line.get(i))
                          : line.get(i))
                  .toList(),
          true);
    }
  }

  /** Pairs the rows that alone on each side have some mark. */
  private void by(Function<Line, List<Value>> mark, boolean mustResemble) {
    if (open.source().isEmpty() || open.target().isEmpty()) {
      return;
    }
    Both<Map<List<Value>, List<Line>>> marked =
        open.map(lines ->
            lines.stream()
                .collect(Collectors.groupingBy(mark, LinkedHashMap::new, Collectors.toList())));
    marked
        .source()
        .forEach((value, sources) -> {
          List<Line> targets = marked.target().getOrDefault(value, List.of());
          if (isOneRow(sources)
              && isOneRow(targets)
              && (key.isEmpty() || !sources.get(0).get(key).equals(targets.get(0).get(key)))
              && (!mustResemble || resemble(sources, targets))) {
            for (int i = 0; i < Math.min(sources.size(), targets.size()); i++) {
              pairs.add(new Both<>(sources.get(i), targets.get(i)));
            }
            sources.forEach(open.source()::remove);
            targets.forEach(open.target()::remove);
          }
        });
  }

  /** It may stand several times. */
  private static boolean isOneRow(List<Line> lines) {
    return !lines.isEmpty()
        && lines.stream().allMatch(line -> line.values.equals(lines.get(0).values));
  }

  /** A sample of rows with many copies holds few different ones, so any is soon alone in it. */
  private boolean resemble(List<Line> sources, List<Line> targets) {
    if (sampled && key.isEmpty() && sources.size() + targets.size() > 2) {
      return false;
    }
    Line source = sources.get(0);
    Line target = targets.get(0);
    int columns = plan.pairs().size();
    long same =
        IntStream.range(0, columns).filter(i -> source.get(i).equals(target.get(i))).count();
    return same > 0 && 3 * same >= columns - key.size();
  }

  /** Without what padding and case change. */
  private static Value plain(Value value) {
    return Edits.text(value, text -> Names.fold(StringUtils.stripStart(text.strip(), "0")));
  }
}
