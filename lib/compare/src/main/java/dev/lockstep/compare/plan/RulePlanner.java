package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Extent;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Rule;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.rule.Thresholds;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what each side must tally for a check's rules, and for a depth that compares no rows.
 */
final class RulePlanner {
  private static final Rule.Compared COUNT = Rule.Compared.parse("count");
  private static final List<Metric> AT_METRICS_DEPTH =
      List.of(Metric.NULLS, Metric.SUM, Metric.MIN, Metric.MAX, Metric.AVG_LENGTH);

  /** A figure, with the field that it is taken of on a side. */
  private record Term(Metric metric, Scan.@Nullable Field field) {
    String label() {
      return new Rule.Figure(metric, field == null ? null : field.column().name()).label();
    }
  }

  final List<Ruling> rulings = new ArrayList<>();
  final Both<Tallies> tallies;
  private final Check check;
  private final Both<Description> tables;
  private final Matching matching;
  private final Loosening loosening;
  private final Masked masked;
  private final SlicePlanner slices;

  RulePlanner(
      Check check,
      Both<Description> tables,
      Matching matching,
      Loosening loosening,
      Masked masked,
      SlicePlanner slices) {
    this.slices = slices;
    this.check = check;
    this.tables = tables;
    this.matching = matching;
    this.loosening = loosening;
    this.masked = masked;
    tallies =
        Both.of(side ->
            new Tallies(
                tables.get(side),
                check.tables().get(side).platform(),
                check.rules().extent().filters().get(side)));
  }

  /**
   * @param pairs the columns that can be compared
   */
  void plan(Collection<Plan.Pair> pairs) {
    Extent extent = check.rules().extent();
    if (extent.depth() == Depth.COUNT || extent.depth() == Depth.METRICS) {
      List<Both<Term>> terms = new ArrayList<>(terms(COUNT, ""));
      pairs.stream()
          .filter(_ -> extent.depth() == Depth.METRICS)
          .forEach(pair -> terms.addAll(fitting(AT_METRICS_DEPTH, fields(pair.columns(), null))));
      totals(
          new Rule(
              Names.fold(extent.depth().name()),
              new Rule.Totals(List.of(), List.of()),
              Both.of(_ -> List.of()),
              Thresholds.EXACT),
          "",
          List.of(),
          terms);
    }
    extent.rules().forEach(this::plan);
  }

  private void plan(Rule rule) {
    String where = "rule '" + rule.name() + "'";
    switch (rule.body()) {
      case Rule.Totals(List<String> by, List<Rule.Compared> figures) -> {
        List<Both<Scan.Field>> groups =
            by.stream()
                .map(name ->
                    shown(
                        fields(Both.of(side -> matching.onSide(side, name, where)), null),
                        Metric.VALUES,
                        where))
                .toList();
        List<Both<Term>> terms = figures.stream().flatMap(it -> terms(it, where).stream()).toList();
        List<Both<Term>> numbers =
            terms.stream().filter(it -> it.source().metric() != Metric.VALUES).toList();
        if (!numbers.isEmpty()) {
          totals(rule, "", groups, numbers);
        }
        for (Both<Term> term : terms) {
          if (term.source().metric() == Metric.VALUES) {
            totals(
                rule,
                terms.size() == 1 ? "" : ": " + term.source().label(),
                Stream.concat(
                        groups.stream(),
                        Stream.of(Both.of(side -> requireNonNull(term.get(side).field()))))
                    .toList(),
                List.of());
          }
        }
      }
      case Rule.Unique(List<Side> sides, List<String> columns) ->
          offenders(rule, sides, columns, (_, key) -> hidden -> new Tally.Repeats(key, hidden));
      case Rule.References it ->
          offenders(
              rule,
              it.sides(),
              it.columns(),
              (side, key) ->
                  hidden ->
                      new Tally.Orphans(key, hidden, it.table().get(side), it.to().get(side)));
      case Rule.Query(Both<String> sql, List<String> by) ->
          rulings.add(
              new Ruling(
                  rule.name(),
                  rule.thresholds(),
                  Both.of(
                      side -> tallies.get(side).add(query(side, sql.get(side), where), List.of())),
                  by,
                  List.of()));
    }
  }

  /**
   * SQL could show a column under any name. A platform that masks it has its own say, through
   * trusted_sql.
   */
  private Tally.Query query(Side side, String sql, String where) {
    List<Column> columns = tables.get(side).columns();
    columns.stream()
        .filter(it ->
            masked.byOthers(side, it)
                && Pattern.compile("(?iU)\\b" + Pattern.quote(it.name()) + "\\b")
                    .matcher(sql)
                    .find())
        .findFirst()
        .ifPresent(it -> {
          throw new Problem(where + ": its sql names " + it.name() + ", which is masked");
        });
    return new Tally.Query(
        sql, columns.stream().filter(it -> masked.has(side, it)).map(Column::name).toList());
  }

  private void offenders(
      Rule rule,
      List<Side> sides,
      List<String> names,
      BiFunction<Side, List<Scan.Field>, Function<Boolean, Tally.Work>> work) {
    String where = "rule '" + rule.name() + "'";
    rulings.add(
        new Ruling(
            rule.name(),
            rule.thresholds(),
            Both.of(side -> {
              if (!sides.contains(side)) {
                return -1;
              }
              List<Column> columns =
                  names.stream().map(name -> matching.onSide(side, name, where)).toList();
              List<Scan.Field> key =
                  columns.stream()
                      .map(column -> alone(side, column, Metric.VALUES, where))
                      .toList();
              return tallies
                  .get(side)
                  .add(
                      work.apply(side, key)
                          .apply(columns.stream().anyMatch(it -> masked.has(side, it))),
                      rule.filters().get(side));
            }),
            names,
            List.of()));
  }

  private void totals(Rule rule, String suffix, List<Both<Scan.Field>> by, List<Both<Term>> terms) {
    Both<Integer> tally =
        Both.of(side ->
            tallies
                .get(side)
                .grouped(by.stream().map(it -> it.get(side)).toList(), rule.filters().get(side)));
    List<Ruling.Line> lines =
        terms.stream()
            .flatMap(RulePlanner::withIrregular)
            .distinct()
            .map(term ->
                new Ruling.Line(
                    label(term),
                    Both.of(side ->
                        tallies
                            .get(side)
                            .ask(tally.get(side), term.get(side).metric(), term.get(side).field())),
                    tolerance(term)))
            .toList();
    rulings.add(
        new Ruling(
            rule.name() + suffix,
            rule.thresholds(),
            tally,
            by.stream().map(it -> it.source().column().name()).toList(),
            lines));
  }

  /** A sum passes over NaN, and over text that is no number, so those are counted beside it. */
  private static Stream<Both<Term>> withIrregular(Both<Term> term) {
    boolean passesOver =
        Stream.of(term.source(), term.target())
            .allMatch(it ->
                it.field() != null
                    && !it.metric().discreet()
                    && Metric.IRREGULAR.fits(it.field().kind()));
    return passesOver
        ? Stream.of(term, term.map(it -> new Term(Metric.IRREGULAR, it.field())))
        : Stream.of(term);
  }

  private String label(Both<Term> term) {
    Scan.Field source = term.source().field();
    Scan.Field target = term.target().field();
    boolean alike =
        term.source().metric() == term.target().metric()
            && ((source == null || target == null)
                ? (source == null && target == null)
                : matching
                    .find(Side.SOURCE, source.column().name())
                    .flatMap(matching::partner)
                    .map(Column::name)
                    .equals(Optional.of(target.column().name())));
    return term.source().label() + (alike ? "" : " = " + term.target().label());
  }

  private @Nullable Tolerance tolerance(Both<Term> term) {
    Scan.Field source = term.source().field();
    Scan.Field target = term.target().field();
    return source == null
            || target == null
            || !source.kind().numeric()
            || !EnumSet.range(Metric.SUM, Metric.MAX).contains(term.source().metric())
        ? null
        : loosening.tolerance(new Both<>(source.column(), target.column()), source.kind(), false);
  }

  private List<Both<Term>> terms(Rule.Compared compared, String where) {
    Both<Rule.Figure> figures =
        new Both<>(compared.source(), requireNonNullElse(compared.target(), compared.source()));
    Function<Side, Column> column =
        side -> {
          String name = requireNonNull(figures.get(side).column());
          return compared.target() == null
              ? matching.onSide(side, name, where)
              : matching.require(side, name, where);
        };
    Metric metric = figures.source().metric();
    if (metric != figures.target().metric()
        || figures.source().column() == null
        || figures.target().column() == null) {
      return List.of(
          Both.of(side -> {
            Metric own = figures.get(side).metric();
            if (figures.get(side).column() == null) {
              return new Term(own, null);
            }
            Scan.Field field = alone(side, column.apply(side), own, where);
            checkShown(side, field, own, where);
            return new Term(own, field);
          }));
    }
    Both<Scan.Field> fields = fields(Both.of(column), metric);
    return metric == Metric.STATS
        ? fitting(Metric.fitting(fields.source().kind()), fields)
        : List.of(shown(fields, metric, where).map(field -> new Term(metric, field)));
  }

  /** Of some metrics, those that both sides may take of a pair of columns. */
  private List<Both<Term>> fitting(List<Metric> metrics, Both<Scan.Field> fields) {
    return metrics.stream()
        .filter(metric ->
            Stream.of(Side.values())
                .allMatch(side ->
                    metric.fits(fields.get(side).kind())
                        && tallies.get(side).allows(metric, fields.get(side))
                        && (metric.discreet() || !masked.has(side, fields.get(side).column()))))
        .map(metric -> fields.map(field -> new Term(metric, field)))
        .toList();
  }

  /** Numbers are totalled as what they are; anything else as the two are compared. */
  private Both<Scan.Field> fields(Both<Column> columns, @Nullable Metric metric) {
    if (slices.spellsOtherwise(columns)) {
      throw new Problem(
          "rules: "
              + columns.source().name()
              + " is the slice, which the sides spell differently; each run has one slice, so leave"
              + " it out");
    }
    Kind kind =
        Kinds.of(columns.source(), columns.target())
            .orElseThrow(() ->
                new Problem(
                    "rules: "
                        + columns.source().name()
                        + " is "
                        + columns.source().type()
                        + " on the source, and "
                        + columns.target().name()
                        + " is "
                        + columns.target().type()
                        + " on the target"));
    Loose loose = loosening.loose(columns, kind);
    return Both.of(side ->
        field(
            side,
            columns.get(side),
            kind.numeric() && !columns.get(side).holdsText()
                ? Kind.of(columns.get(side).family())
                : kind,
            loose,
            metric));
  }

  private Scan.Field alone(Side side, Column column, Metric metric, String where) {
    Column other = matching.facing(side, column).orElse(column);
    Kind kind = Kind.of(column.family());
    Scan.Field field =
        field(
            side,
            column,
            kind,
            loosening.loose(
                new Both<>(side.pick(column, other), side.pick(other, column)),
                Kinds.of(column, other).orElse(kind)),
            metric);
    checkFits(field, metric, where);
    return field;
  }

  /** A file's text is read as a number where only numbers have the metric. */
  private Scan.Field field(
      Side side, Column column, Kind kind, Loose loose, @Nullable Metric metric) {
    boolean number =
        kind == Kind.TEXT
            && metric != null
            && !metric.fits(kind)
            && tables.get(side).isFiles()
            && column.holdsText();
    return new Scan.Field(
        column,
        number ? Kind.NUMBER : kind,
        Role.EXACT,
        null,
        null,
        loose.equals(Loose.EXACT) ? null : loose,
        null);
  }

  private Both<Scan.Field> shown(Both<Scan.Field> fields, Metric metric, String where) {
    for (Side side : Side.values()) {
      checkFits(fields.get(side), metric, where);
      checkShown(side, fields.get(side), metric, where);
    }
    return fields;
  }

  private void checkShown(Side side, Scan.Field field, Metric metric, String where) {
    if (!metric.discreet() && masked.has(side, field.column())) {
      throw new Problem(
          where
              + ": "
              + field.column().name()
              + " is masked, so it has only count, nulls and distinct, and makes no groups");
    }
  }

  private static void checkFits(Scan.Field field, Metric metric, String where) {
    if (!metric.fits(field.kind()) || field.column().family() == Family.UNREADABLE) {
      throw new Problem(
          where
              + ": "
              + field.column().name()
              + " is "
              + field.column().type()
              + ", which has no "
              + metric.label());
    }
  }
}
