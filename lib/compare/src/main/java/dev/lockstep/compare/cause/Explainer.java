package dev.lockstep.compare.cause;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Acceptance;
import dev.lockstep.model.plan.Equality;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says why the examined rows differ. It is a pure function of them and of the plan. */
public final class Explainer {
  /**
   * The causes, the one with the most rows first.
   *
   * @param unexplained how many differing rows they leave
   * @param claim what some of them suppose of the target's rows that were not examined
   */
  public record Explanation(List<Verdict.Cause> causes, long unexplained, Optional<Claim> claim) {}

  /** A fault that was found in a column, by its position. */
  public record Finding(int column, Fault fault) {}

  /** Two lines that are taken for one row, with the columns whose difference is still open. */
  private record Row(Both<Line> lines, List<Integer> changes, Set<Integer> open) {}

  private final Plan plan;
  private final Verdict.RowCounts counts;
  private final Examined examined;
  private final Equality equality;
  private final List<Both<Line>> changed;
  private final Both<List<Line>> oneSided;
  private final List<Line> equal;
  private final List<Verdict.Cause> causes = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();

  /** Further rows of the target, which a claim may not have reckoned with. */
  private final List<Line> witnesses;

  public Explainer(Plan plan, Verdict.RowCounts counts, Examined examined, Equality equality) {
    this.plan = plan;
    this.counts = counts;
    this.examined = examined;
    this.equality = equality;
    changed = examined.changed().stream().map(row -> row.map(Line::new)).toList();
    oneSided = examined.oneSided().map(Line::of);
    equal = Line.of(examined.equal());
    witnesses = Line.of(examined.related().target());
  }

  public Explanation explain() {
    List<Row> rows = rows();
    swaps(rows);
    for (int column : changedColumns(rows)) {
      bySteps(column, search(column, rows, false))
          .forEach((step, hit) -> name(column, step, hit, rows));
    }
    Set<Line> paired = new HashSet<>();
    for (Row row : rows) {
      for (Side side : Side.values()) {
        row.lines().get(side).explained = row.open().isEmpty();
        paired.add(row.lines().get(side));
      }
    }
    Both<List<Line>> unpaired =
        oneSided.map(lines -> lines.stream().filter(line -> !paired.contains(line)).toList());
    var duplicates = new Duplicates(examined, unpaired, rows.stream().map(Row::lines).toList());
    causes.addAll(
        MissingRows.explain(
            plan,
            counts,
            examined.oneSided(Side.SOURCE),
            unpaired.source().stream().filter(line -> !line.explained).toList(),
            Stream.of(
                    equal.stream(),
                    rows.stream().map(row -> row.lines().source()),
                    witnesses.stream().filter(line -> !paired.contains(line)))
                .flatMap(lines -> lines)
                .toList(),
            claims::add));
    List<Verdict.Cause> copies = duplicates.causes(counts, plan.keyed());
    causes.addAll(copies);
    causes.sort(Comparator.comparingLong(cause -> -cause.rows()));
    return new Explanation(
        causes,
        changed.stream().filter(row -> !row.source().explained || !row.target().explained).count()
            + Stream.concat(oneSided.source().stream(), oneSided.target().stream())
                .filter(line -> !line.explained)
                .count()
            + duplicates.count()
            - copies.stream().mapToLong(Verdict.Cause::rows).sum(),
        Claim.last(claims));
  }

  /**
   * The faults that fit these acceptances: of each kind the one with the most evidence. Since they
   * are expected, less is needed.
   */
  public List<Finding> accepted(List<Acceptance> acceptances) {
    Map<Integer, List<CauseKind>> byColumn = new TreeMap<>();
    for (int column : plan.shownPositions()) {
      for (Acceptance each : acceptances) {
        if (each.column().equals(plan.pairs().get(column).name())) {
          byColumn.computeIfAbsent(column, _ -> new ArrayList<>()).add(each.cause());
        }
      }
    }
    List<Row> rows = foreseenRows(byColumn);
    List<Finding> findings = new ArrayList<>();
    for (int column : changedColumns(rows)) {
      List<CauseKind> kinds = byColumn.getOrDefault(column, List.of());
      Set<List<CauseKind>> seen = new HashSet<>();
      if (!kinds.isEmpty()) {
        search(column, rows, true).keySet().stream()
            .map(fault ->
                new Fault(
                    fault.steps().stream()
                        .filter(step ->
                            kinds.contains(step.kind())
                                && !(step instanceof ValueMapping codes && codes.wipes()))
                        .toList()))
            .filter(fault -> !fault.steps().isEmpty() && seen.add(fault.kinds()))
            .forEachOrdered(fault -> findings.add(new Finding(column, fault)));
      }
    }
    return findings;
  }

  /** The {@link #rows}, with better pairs where a row may have any of several partners. */
  private List<Row> foreseenRows(Map<Integer, List<CauseKind>> accepted) {
    var foreseen =
        new Foreseen(
            plan,
            Both.of(side ->
                Stream.of(
                        changed.stream().map(row -> row.get(side)).toList(),
                        oneSided.get(side),
                        Line.of(examined.copies().get(side)))
                    .flatMap(List::stream)
                    .toList()));
    List<Both<Line>> pairs = foreseen.pair(accepted);
    Set<Line> replaced = pairs.isEmpty() ? Set.of() : foreseen.crowded();
    return Stream.concat(
            rows().stream().filter(row -> !replaced.contains(row.lines().source())),
            pairs.stream().map(this::row))
        .toList();
  }

  /** The changed rows, and those that are one row but for a key whose damage has a cause. */
  private List<Row> rows() {
    // Where keys that are times have shifted, most rows meet another row's key.
    boolean mayBeMispaired =
        plan.keyPositions().stream().anyMatch(column -> plan.pairs().get(column).kind().temporal());
    List<Integer> key = plan.keyPositions();
    List<Row> strays =
        Strays.pair(
                plan,
                Both.of(side ->
                    Stream.of(
                            oneSided.get(side),
                            side == Side.TARGET ? witnesses : Line.of(examined.related().source()),
                            changed.stream()
                                .filter(_ -> mayBeMispaired)
                                .map(row -> row.get(side))
                                .toList())
                        .flatMap(List::stream)
                        .toList()),
                examined.oneSided(Side.SOURCE) < counts.onlySource())
            .stream()
            .map(this::row)
            .toList();
    for (int column : strays.isEmpty() ? List.<Integer>of() : key) {
      List<Row> all =
          Stream.concat(
                  strays.stream(), changed.stream().filter(_ -> !mayBeMispaired).map(this::row))
              .toList();
      bySteps(column, search(column, all, false))
          .forEach((step, hit) -> nameInKey(column, step, hit));
    }
    List<Row> rows =
        new ArrayList<>(
            strays.stream().filter(row -> Collections.disjoint(row.open(), key)).toList());
    Set<Line> taken =
        rows.stream()
            .flatMap(row -> Stream.of(row.lines().source(), row.lines().target()))
            .collect(Collectors.toSet());
    changed.stream()
        .filter(row -> !taken.contains(row.source()) && !taken.contains(row.target()))
        .map(this::row)
        .forEach(rows::add);
    return rows;
  }

  private Row row(Both<Line> lines) {
    List<Integer> changes =
        IntStream.range(0, plan.pairs().size())
            .filter(column ->
                !equality.holds(column, lines.source().get(column), lines.target().get(column)))
            .boxed()
            .toList();
    return new Row(lines, changes, new HashSet<>(changes));
  }

  private List<Integer> changedColumns(List<Row> rows) {
    Set<Integer> open =
        rows.stream().flatMap(row -> row.open().stream()).collect(Collectors.toSet());
    return plan.shownPositions().stream().filter(open::contains).toList();
  }

  private void swaps(List<Row> rows) {
    Map<Both<Line>, Row> byLines = new LinkedHashMap<>();
    rows.forEach(row -> byLines.put(row.lines(), row));
    for (SwappedColumns swap :
        SwappedColumns.find(
            plan,
            List.copyOf(byLines.keySet()),
            lines -> requireNonNull(byLines.get(lines)).changes())) {
      swap.rows()
          .forEach(
              lines -> swap.columns().forEach(requireNonNull(byLines.get(lines)).open()::remove));
      causes.add(swap.cause(plan, where(swap.rows().size(), rows)));
    }
  }

  /** Closes the cells that a fault explains, and gives each fault with its rows. */
  private Map<Fault, List<Row>> search(int column, List<Row> rows, boolean expected) {
    List<Row> open = rows.stream().filter(row -> row.open().contains(column)).toList();
    Map<Fault, List<Row>> faults = new LinkedHashMap<>();
    new ColumnSearch(
            plan.pairs().get(column),
            open.stream().map(row -> row.lines().map(line -> line.get(column))).toList(),
            unchanged(column, rows).map(line -> line.get(column)).toList(),
            witnesses.stream().map(line -> line.get(column)).toList(),
            plan.masks(column))
        .faults(expected)
        .forEach(
            found -> faults.put(found.fault(), found.cells().stream().map(open::get).toList()));
    faults.values().forEach(hit -> hit.forEach(row -> row.open().remove(column)));
    return faults;
  }

  private Stream<Line> unchanged(int column, List<Row> rows) {
    return Stream.concat(
        equal.stream(),
        rows.stream()
            .map(Row::lines)
            .filter(lines ->
                plan.pairs()
                    .get(column)
                    .accepts(lines.source().get(column), lines.target().get(column)))
            .map(Both::source));
  }

  /** Where the fault has spared rows that it would change, it says what sets the others apart. */
  private void name(int column, Fault fault, List<Row> hit, List<Row> rows) {
    Plan.Pair pair = plan.pairs().get(column);
    List<Line> spared =
        unchanged(column, rows).filter(line -> fault.touches(pair, line.get(column))).toList();
    String shared =
        Trait.ofAll(plan, hit.stream().map(row -> row.lines().source()).toList(), spared)
            .map(trait -> ", which alone have " + trait.text(plan))
            .orElse("");
    causes.addAll(fault.causes(pair, hit.size(), where(hit.size(), rows) + shared));
    if (fault.steps().get(0) instanceof ValueMapping mapping) {
      Set<Value> targets = mapping.codes().stream().map(Both::target).collect(Collectors.toSet());
      claims.add(
          new Claim(
              column,
              mapping.codes().stream()
                  .map(Both::source)
                  .filter(code -> !targets.contains(code))
                  .toList()));
    }
  }

  /** Each step of some faults as a fault of its own, with the rows in which it had a part. */
  private Map<Fault, List<Row>> bySteps(int column, Map<Fault, List<Row>> faults) {
    Plan.Pair pair = plan.pairs().get(column);
    Map<String, Fault> byFinding = new HashMap<>();
    Map<Fault, List<Row>> steps = new LinkedHashMap<>();
    faults.forEach((fault, hit) -> {
      for (int i = 0; i < fault.steps().size(); i++) {
        Alteration step = fault.steps().get(i);
        Fault alone = byFinding.computeIfAbsent(step.finding(pair), _ -> Fault.of(step));
        for (Row row : hit) {
          if (fault.needs(i, pair, row.lines().map(line -> line.get(column)))) {
            steps.computeIfAbsent(alone, _ -> new ArrayList<>()).add(row);
          }
        }
      }
    });
    return steps;
  }

  private void nameInKey(int column, Fault fault, List<Row> hit) {
    causes.addAll(
        fault.causes(
            plan.pairs().get(column),
            hit.size(),
            "the key of "
                + Words.count(hit.size(), "row")
                + ", so that they show as missing and extra"));
  }

  private String where(int hit, List<Row> rows) {
    return rows.size() == changed.size()
        ? Wording.share(hit, changed.size(), counts.changed(), "changed row")
        : Words.count(hit, "row");
  }
}
