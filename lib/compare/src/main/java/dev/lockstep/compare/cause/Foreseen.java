package dev.lockstep.compare.cause;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs rows that only a known difference tells apart: several of them are equal in all else, so
 * each could have become any other. The pairs are found by trying the accepted kinds of cause, and
 * so are no proof of one. Only every row is.
 */
final class Foreseen {
  /** So many rows are held against all their possible partners, for faults to try on the rest. */
  private static final int ROWS_TRIED = 10;

  private static final int FAULTS_TRIED = 200;

  private final Plan plan;

  /** The sets of rows that are equal in the exact columns. */
  private final List<Both<List<Line>>> crowds;

  Foreseen(Plan plan, Both<List<Line>> lines) {
    this.plan = plan;
    List<Integer> exact =
        IntStream.range(0, plan.pairs().size() - plan.tolerant().size()).boxed().toList();
    Map<List<Value>, Both<List<Line>>> alike = new LinkedHashMap<>();
    for (Side side : Side.values()) {
      for (Line line : lines.get(side)) {
        alike
            .computeIfAbsent(line.get(exact), _ -> Both.of(any -> new ArrayList<>()))
            .get(side)
            .add(line);
      }
    }
    crowds =
        alike.values().stream()
            .filter(crowd -> !crowd.source().isEmpty() && !crowd.target().isEmpty())
            .filter(crowd -> differ(crowd.source()) || differ(crowd.target()))
            .toList();
  }

  /** The source's rows that may have any of several partners. */
  Set<Line> crowded() {
    return crowds.stream().flatMap(crowd -> crowd.source().stream()).collect(Collectors.toSet());
  }

  /**
   * @param kinds those that are accepted, by the position of their column
   */
  List<Both<Line>> pair(Map<Integer, List<CauseKind>> kinds) {
    Map<Integer, Fault> faults = new LinkedHashMap<>();
    kinds.forEach((column, accepted) ->
        Stream.concat(
                guesses(column, accepted).stream(),
                accepted.contains(CauseKind.VALUE_MAPPING)
                    ? mapping(column).stream()
                    : Stream.empty())
            .map(fault -> Map.entry(fault, match(Map.of(column, fault)).size()))
            .max(Map.Entry.comparingByValue())
            .ifPresent(best -> faults.put(column, best.getKey())));
    return faults.isEmpty() ? List.of() : match(faults);
  }

  /** The commonest first. */
  private List<Fault> guesses(int column, List<CauseKind> kinds) {
    Map<Fault, Integer> votes = new LinkedHashMap<>();
    List<Both<List<Line>>> tried =
        crowds.stream()
            .flatMap(
                crowd -> crowd.source().stream().map(it -> new Both<>(List.of(it), crowd.target())))
            .toList();
    for (int i = 0; i < tried.size(); i += tried.size() / ROWS_TRIED + 1) {
      Value source = tried.get(i).source().get(0).get(column);
      tried.get(i).target().stream()
          .map(line -> line.get(column))
          .distinct()
          .filter(target -> !target.equals(source))
          .flatMap(target -> Fault.singles(plan.pairs().get(column), new Both<>(source, target)))
          .filter(fault -> kinds.containsAll(fault.kinds()))
          .forEach(fault -> votes.merge(fault, 1, Integer::sum));
    }
    return votes.entrySet().stream()
        .sorted(Map.Entry.<Fault, Integer>comparingByValue().reversed())
        .limit(FAULTS_TRIED)
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Each code goes to the one that is as frequent in the same crowds, which no single cell shows.
   */
  private Optional<Fault> mapping(int column) {
    Map<Both<Value>, Long> together = new LinkedHashMap<>();
    Both<Map<Value, Long>> totals = Both.of(_ -> new HashMap<>());
    for (Both<List<Line>> crowd : crowds) {
      Both<Map<Value, Long>> counts =
          crowd.map(lines ->
              lines.stream()
                  .collect(
                      Collectors.groupingBy(
                          line -> line.get(column), LinkedHashMap::new, Collectors.counting())));
      Stream.of(Side.values())
          .forEach(side ->
              counts.get(side).forEach((code, n) -> totals.get(side).merge(code, n, Long::sum)));
      counts
          .source()
          .forEach((from, m) ->
              counts
                  .target()
                  .forEach(
                      (to, n) -> together.merge(new Both<>(from, to), Math.min(m, n), Long::sum)));
    }
    together.replaceAll((code, n) ->
        1000
            * n
            / Math.max(
                totals.source().getOrDefault(code.source(), n),
                totals.target().getOrDefault(code.target(), n)));
    Map<Value, Both<Value>> codes = new LinkedHashMap<>();
    Set<Value> taken = new HashSet<>();
    together.entrySet().stream()
        .sorted(Map.Entry.<Both<Value>, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .filter(code -> !codes.containsKey(code.source()) && taken.add(code.target()))
        .forEachOrdered(code -> codes.put(code.source(), code));
    return codes.isEmpty()
        ? Optional.empty()
        : Optional.of(Fault.of(new ValueMapping(List.copyOf(codes.values()))));
  }

  /** Each source row with a target row that these faults make of it. */
  private List<Both<Line>> match(Map<Integer, Fault> faults) {
    List<Integer> columns = List.copyOf(faults.keySet());
    List<Both<Line>> pairs = new ArrayList<>();
    for (Both<List<Line>> crowd : crowds) {
      Map<List<Value>, Deque<Line>> targets =
          crowd.target().stream()
              .collect(
                  Collectors.groupingBy(
                      line -> line.get(columns), Collectors.toCollection(ArrayDeque::new)));
      for (Line source : crowd.source()) {
        List<Value> made =
            columns.stream()
                .map(
                    column -> requireNonNull(faults.get(column)).results(source.get(column)).get(0))
                .toList();
        Deque<Line> partners = targets.get(made);
        if (partners != null && !partners.isEmpty() && !made.equals(source.get(columns))) {
          pairs.add(new Both<>(source, partners.remove()));
        }
      }
    }
    return pairs;
  }

  private static boolean differ(List<Line> lines) {
    return lines.stream().anyMatch(line -> !line.values.equals(lines.get(0).values));
  }
}
