package dev.lockstep.compare.cause;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Codes that became other codes throughout. */
record ValueMapping(List<Both<Value>> codes) implements Alteration {
  private static final int FEWEST_ROWS = 3;
  private static final int SHOWN = 3;

  /** The rest of a code's rows may have been damaged in another way. */
  private static final double LEAST_SHARE = 0.9;

  /** The codes that no equal cell holds, and that nearly always become the same other one. */
  static Optional<Alteration> guess(List<Both<Value>> changed, List<Value> unchanged) {
    Set<Value> kept = new HashSet<>(unchanged);
    kept.add(Value.Null.VALUE);
    Map<Value, Long> sources =
        changed.stream().collect(Collectors.groupingBy(Both::source, Collectors.counting()));
    List<Both<Value>> codes =
        changed.stream()
            .filter(
                cell -> !kept.contains(cell.source()) && !cell.target().equals(Value.Null.VALUE))
            .collect(Collectors.groupingBy(cell -> cell, LinkedHashMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(code ->
                code.getValue()
                    >= Math.max(
                        FEWEST_ROWS,
                        LEAST_SHARE * sources.getOrDefault(code.getKey().source(), 0L)))
            .sorted(Map.Entry.<Both<Value>, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    return codes.isEmpty() ? Optional.empty() : Optional.of(new ValueMapping(codes));
  }

  /** Whether several codes have all become one, which may as well be a lost column. */
  boolean wipes() {
    return codes.size() > 1 && codes.stream().map(Both::target).distinct().count() == 1;
  }

  @Override
  public CauseKind kind() {
    return CauseKind.VALUE_MAPPING;
  }

  @Override
  public Value apply(Value source) {
    return codes.stream()
        .filter(code -> code.source().equals(source))
        .map(Both::target)
        .findFirst()
        .orElse(source);
  }

  /** Below that of any other kind, since a mapping can mimic them all. */
  @Override
  public double surprise() {
    return 2;
  }

  @Override
  public double cost() {
    return surprise() * codes.size();
  }

  @Override
  public String finding(Plan.Pair column) {
    return codes.stream()
            .limit(SHOWN)
            .map(code ->
                Wording.value(code.source(), column)
                    + " became "
                    + Wording.value(code.target(), column))
            .collect(joining(", ", "has other codes on the target (", ""))
        + (codes.size() > SHOWN ? ", and " + (codes.size() - SHOWN) + " more)" : ")");
  }

  @Override
  public String advice(Plan.Pair column) {
    return "check the load's lookup table or CASE expression";
  }
}
