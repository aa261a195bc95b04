package dev.lockstep.model.config;

import dev.lockstep.model.Ids;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rules that leave columns out or loosen their equality. Each names columns, or all those of a
 * {@link Sort}.
 *
 * @param precision in microseconds
 * @param exact columns to which no rule of a sort or of a platform applies
 */
public record ColumnRules(
    List<String> exclude,
    Map<String, Tolerance> tolerance,
    List<String> trim,
    List<String> ignoreCase,
    List<String> emptyIsNull,
    Map<String, Long> precision,
    Map<String, Integer> scale,
    List<String> exact) {
  public static final ColumnRules NONE =
      new ColumnRules(
          List.of(), Map.of(), List.of(), List.of(), List.of(), Map.of(), Map.of(), List.of());

  static final List<String> KEYS =
      List.of("exclude", "tolerance", "trim", "ignore_case", "empty_is_null", "precision", "scale");

  public ColumnRules {
    tolerance = new TreeMap<>(tolerance);
    precision = new TreeMap<>(precision);
    scale = new TreeMap<>(scale);
  }

  static ColumnRules read(Yaml node) {
    return new ColumnRules(
        node.get("exclude").strings(),
        node.get("tolerance").each(Tolerance::parse),
        node.get("trim").strings(),
        node.get("ignore_case").strings(),
        node.get("empty_is_null").strings(),
        node.get("precision").each(Loose::parseTick),
        node.get("scale").each(Loose::parseScale),
        node.get("exact").strings());
  }

  /** Changes when a rule does. */
  public String id() {
    return Ids.of(
        Ids.of(exclude),
        Ids.of(
            tolerance.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue().text()))
                .toList()),
        Ids.of(trim),
        Ids.of(ignoreCase),
        Ids.of(emptyIsNull),
        precision.toString(),
        scale.toString(),
        Ids.of(exact));
  }

  /** Whether one of them gives this tolerance to a column, or to its sort. */
  public boolean tolerates(Column column, Tolerance wanted) {
    return tolerance.entrySet().stream()
        .filter(rule -> rule.getValue().text().equals(wanted.text()))
        .anyMatch(rule ->
            Sort.named(rule.getKey())
                .map(Sort.of(Kind.of(column.family()))::equals)
                .orElse(rule.getKey().equalsIgnoreCase(column.name())));
  }

  public boolean isEmpty() {
    return !loosens() && exclude.isEmpty() && tolerance.isEmpty();
  }

  /** Whether a rule changes values before they are hashed. */
  public boolean loosens() {
    return !(trim.isEmpty()
        && ignoreCase.isEmpty()
        && emptyIsNull.isEmpty()
        && precision.isEmpty()
        && scale.isEmpty());
  }
}
