package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rules that hold for a pair of columns. A column's own rule comes before its type's, and
 * the check's before the source platform's, and that before the target's.
 */
final class Loosening {
  private final Matching matching;
  private final ColumnRules own;
  private final Both<ColumnRules> defaults;
  private final Set<Column> exact = new HashSet<>();

  private final Rule<Boolean> exclude;
  private final Rule<Tolerance> tolerance;
  private final Rule<Boolean> trim;
  private final Rule<Boolean> ignoreCase;
  private final Rule<Boolean> emptyIsNull;
  private final Rule<Long> precision;
  private final Rule<Integer> scale;

  Loosening(ColumnRules own, Both<Description> tables, Matching matching) {
    this.matching = matching;
    this.own = own;
    defaults = tables.map(table -> requireNonNullElse(table.defaults(), ColumnRules.NONE));
    own.exact().forEach(name -> matching.ruled(Side.SOURCE, name, "exact").ifPresent(exact::add));
    // The check's own exclusions may name a column of either side, and so are Matching's.
    exclude =
        new Rule<>(
            "exclude",
            flags(own.exclude().stream().filter(name -> Sort.named(name).isPresent()).toList()),
            defaults.map(rules -> flags(rules.exclude())),
            Sort.values());
    tolerance = rule("tolerance", ColumnRules::tolerance, Sort.NUMBER, Sort.FLOAT);
    trim = rule("trim", rules -> flags(rules.trim()), Sort.TEXT);
    ignoreCase = rule("ignore_case", rules -> flags(rules.ignoreCase()), Sort.TEXT);
    emptyIsNull = rule("empty_is_null", rules -> flags(rules.emptyIsNull()), Sort.TEXT);
    precision = rule("precision", ColumnRules::precision, Sort.TIME);
    scale = rule("scale", ColumnRules::scale, Sort.NUMBER, Sort.FLOAT);
  }

  /**
   * Whether a type's or a platform's rule leaves out a pair, or a column that these sides alone
   * have.
   */
  boolean excludes(Both<Column> columns, List<Side> sides) {
    Column source = columns.source();
    if (sides.contains(Side.SOURCE)
        && (exact.contains(source)
            || Stream.of(tolerance, trim, ignoreCase, emptyIsNull, precision, scale)
                .anyMatch(rule -> rule.named.containsKey(source)))) {
      return false;
    }
    // A type that Lockstep knows only by its text, or not at all, is of no sort.
    boolean known =
        Stream.of(source, columns.target())
            .noneMatch(
                column -> column.family() == Family.OTHER || column.family() == Family.UNREADABLE);
    return sides.stream()
            .anyMatch(side -> exclude.platformNamed.get(side).containsKey(columns.get(side)))
        || (known
            && Kinds.of(source, columns.target())
                .flatMap(kind -> exclude.wide(columns, List.of(), Sort.of(kind)))
                .isPresent());
  }

  /** A key must match exactly, so only a tolerance that names it is a mistake. */
  @Nullable Tolerance tolerance(Both<Column> columns, Kind kind, boolean inKey) {
    if (inKey && tolerance.named.containsKey(columns.source())) {
      throw new Problem(
          "tolerance: "
              + columns.source().name()
              + " is part of the key, which must match exactly");
    }
    return tolerance.find(columns, Sort.of(kind)).filter(_ -> !inKey).orElse(null);
  }

  /** Text that faces a typed column can be trimmed too, before it is read as a value. */
  Loose loose(Both<Column> columns, Kind kind) {
    Sort sort = Sort.of(kind);
    Sort stored =
        kind != Kind.BINARY && (columns.source().holdsText() || columns.target().holdsText())
            ? Sort.TEXT
            : sort;
    return new Loose(
        trim.find(columns, stored).isPresent(),
        ignoreCase.find(columns, sort).isPresent(),
        emptyIsNull.find(columns, stored).isPresent(),
        scale.find(columns, sort).orElse(null),
        precision.find(columns, sort).orElse(0L));
  }

  private <T> Rule<T> rule(
      String name, Function<ColumnRules, Map<String, T>> values, Sort... fits) {
    return new Rule<>(name, values.apply(own), defaults.map(values), fits);
  }

  private static Map<String, Boolean> flags(List<String> names) {
    return names.stream().distinct().collect(Collectors.toMap(name -> name, name -> true));
  }

  private final class Rule<T> {
    private final String name;
    private final List<Sort> fits;
    private final Map<Column, T> named = new HashMap<>();
    private final Map<Sort, T> sorts = new EnumMap<>(Sort.class);
    private final Both<Map<Column, T>> platformNamed = Both.of(side -> new HashMap<>());
    private final Both<Map<Sort, T>> platformSorts = Both.of(side -> new EnumMap<>(Sort.class));

    Rule(String name, Map<String, T> ofCheck, Both<Map<String, T>> ofPlatforms, Sort... fits) {
      this.name = name;
      this.fits = List.of(fits);
      read(ofCheck, sorts, named, column -> matching.ruled(Side.SOURCE, column, name));
      for (Side side : Side.values()) {
        read(
            ofPlatforms.get(side),
            platformSorts.get(side),
            platformNamed.get(side),
            column -> matching.find(side, column));
      }
    }

    Optional<T> find(Both<Column> columns, Sort sort) {
      T value = named.get(columns.source());
      if (value != null && !fits.contains(sort)) {
        throw new Problem(
            name
                + ": "
                + columns.source().name()
                + " is not compared as "
                + (fits.contains(Sort.TEXT)
                    ? "text"
                    : fits.contains(Sort.TIME) ? "a time" : "a number"));
      }
      return Optional.ofNullable(value).or(() -> wide(columns, List.of(Side.values()), sort));
    }

    Optional<T> wide(Both<Column> columns, List<Side> sides, Sort sort) {
      if (exact.contains(columns.source()) || !fits.contains(sort)) {
        return Optional.empty();
      }
      return Stream.of(
              Stream.ofNullable(sorts.get(sort)),
              sides.stream().map(side -> platformNamed.get(side).get(columns.get(side))),
              Stream.of(Side.values()).map(side -> platformSorts.get(side).get(sort)))
          .flatMap(Function.identity())
          .filter(Objects::nonNull)
          .findFirst();
    }

    private void read(
        Map<String, T> values,
        Map<Sort, T> bySort,
        Map<Column, T> byColumn,
        Function<String, Optional<Column>> column) {
      values.forEach((key, value) ->
          Sort.named(key)
              .ifPresentOrElse(
                  sort -> {
                    if (!fits.contains(sort)) {
                      throw new Problem(name + " does not apply to " + sort.label());
                    }
                    bySort.put(sort, value);
                  },
                  () -> column.apply(key).ifPresent(it -> byColumn.put(it, value))));
    }
  }
}
