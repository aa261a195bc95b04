package dev.lockstep.compare.rule;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.rule.Ruling;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.verdict.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the rows of the two sides' queries against each other. Columns pair by their places. */
record QueryJudge(Ruling ruling, Both<Tallied.Result> results) {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?(E[-+]?\\d{1,3})?");

  Verdict.RuleResult judge() {
    List<String> names = results.source().columns().stream().map(Column::name).toList();
    if (names.size() != results.target().columns().size()) {
      throw problem(
          "its query gives "
              + Words.count(names.size(), "column")
              + " on the source, and "
              + results.target().columns().size()
              + " on the target");
    }
    var figures = new Figures(ruling);
    List<Integer> by =
        ruling.by().stream()
            .map(name ->
                names.indexOf(
                    Names.find(name, names, it -> it)
                        .orElseThrow(() ->
                            problem(
                                "its query gives no column " + name + Names.hint(name, names)))))
            .toList();
    if (by.size() == names.size()
        || (by.isEmpty()
            && (results.source().rows().size() != 1 || results.target().rows().size() != 1))) {
      wholeRows(names, figures);
    } else {
      byKey(names, by, figures);
    }
    return figures.result();
  }

  private void wholeRows(List<String> names, Figures figures) {
    Both<Map<List<@Nullable String>, Long>> counts =
        results.map(side ->
            side.rows().stream().collect(Collectors.groupingBy(row -> row, Collectors.counting())));
    for (List<@Nullable String> row : Figures.keys(counts.map(Map::keySet))) {
      figures.compare(
          Figures.named(names, row),
          "rows",
          counts.map(side -> Figures.Found.count(side.getOrDefault(row, 0L))),
          Figures.Slack.NONE,
          !counts.source().containsKey(row) || !counts.target().containsKey(row));
    }
  }

  private void byKey(List<String> names, List<Integer> by, Figures figures) {
    Both<Map<List<@Nullable String>, List<@Nullable String>>> rows =
        results.map(side ->
            side.rows().stream()
                .collect(
                    Collectors.toMap(
                        row -> by.stream().<@Nullable String>map(row::get).toList(),
                        row -> row,
                        (_, _) -> {
                          throw problem(
                              "two rows of its query have the same " + Words.list(ruling.by()));
                        })));
    for (List<@Nullable String> key : Figures.keys(rows.map(Map::keySet))) {
      for (int i = 0; i < names.size(); i++) {
        int column = i;
        if (!by.contains(column)) {
          List<Family> families =
              Stream.of(Side.values())
                  .map(side -> results.get(side).columns().get(column).family())
                  .toList();
          boolean numeric = families.stream().anyMatch(it -> Kind.of(it).numeric());
          Both<Figures.Found> found =
              rows.map(
                  side -> found(side.containsKey(key) ? side.get(key).get(column) : null, numeric));
          BigDecimal noise =
              families.contains(Family.SINGLE)
                  ? Tolerance.SINGLE_NOISE.amount()
                  : families.contains(Family.DOUBLE)
                      ? Tolerance.DOUBLE_NOISE.amount()
                      : BigDecimal.ZERO;
          figures.compare(
              Figures.named(ruling.by(), key),
              names.get(column),
              found,
              new Figures.Slack(
                  BigDecimal.ZERO,
                  noise.multiply(
                      requireNonNullElse(found.source().number(), BigDecimal.ZERO).abs())),
              !rows.source().containsKey(key) || !rows.target().containsKey(key));
        }
      }
    }
  }

  private static Figures.Found found(@Nullable String value, boolean numeric) {
    return new Figures.Found(
        value,
        numeric && value != null && NUMBER.matcher(value).matches() ? new BigDecimal(value) : null);
  }

  private Problem problem(String what) {
    return new Problem("rule '" + ruling.name() + "': " + what);
  }
}
