package dev.lockstep.compare.judge;

import dev.lockstep.compare.cause.Examined;
import dev.lockstep.compare.cause.Explainer;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of the differing rows that were examined. */
final class Evidence {
  private final Plan plan;
  private final Findings findings;
  private final Leniency leniency;
  private final Both<Map<Long, List<Value>>> rows;
  private final Examined examined;
  private Explainer.@Nullable Explanation explanation;
  private final List<Integer> shownOrder;
  private final List<Integer> keyOrder;
  private final List<Both<List<Value>>> changed = new ArrayList<>();

  private final Set<Side> moved = EnumSet.noneOf(Side.class);

  Evidence(Plan plan, Findings findings, Both<byte[]> answers) {
    this.plan = plan;
    this.findings = findings;
    leniency = new Leniency(plan, findings.accepted);
    shownOrder = plan.shownPositions();
    keyOrder = plan.keyed() ? plan.keyPositions() : shownOrder;
    rows = answers.map(answer -> decode(plan, answer));
    examined =
        new Examined(
            changed,
            Both.of(side -> new ArrayList<>()),
            Both.of(side -> new ArrayList<>()),
            findings.equalRows.stream().flatMap(id -> read(id).stream()).toList(),
            Both.of(side -> new ArrayList<>()));
    for (Both<RowId> pair : findings.changedRows) {
      Both<Optional<List<Value>>> values = Both.of(side -> find(side, pair.get(side)));
      if (values.source().isPresent() && values.target().isPresent()) {
        changed.add(values.map(Optional::orElseThrow));
      }
    }
    for (Side side : Side.values()) {
      for (RowId id : findings.oneSided(side)) {
        find(side, id)
            .ifPresent(
                (findings.copies.contains(id.row()) ? examined.copies() : examined.oneSided())
                        .get(side)
                    ::add);
      }
    }
  }

  /**
   * Takes in what each side has that is like the rows it lacked. If it now has one of those, it has
   * moved.
   */
  void relate(Both<byte[]> answers) {
    explanation = null;
    for (Side side : Side.values()) {
      Map<Long, List<Value>> found = decode(plan, answers.get(side));
      if (findings.oneSided(side.other()).stream()
          .anyMatch(id -> found.containsKey(id.row()) && !findings.copies.contains(id.row()))) {
        moved.add(side);
      }
      found.keySet().removeAll(rows.get(side).keySet());
      examined.related().get(side).addAll(found.values());
    }
  }

  Examined examined() {
    return examined;
  }

  /** It is worked out once, unless more rows come. */
  Explainer.Explanation explanation(Verdict.RowCounts counts) {
    if (explanation == null) {
      explanation = explainer(counts).explain();
    }
    return explanation;
  }

  Explainer explainer(Verdict.RowCounts counts) {
    return new Explainer(plan, counts, examined, leniency);
  }

  /**
   * For each sampled row, its values or those of its partner; empty if some are no longer there.
   */
  Optional<List<List<Value>>> rowForEachKey() {
    Map<Long, List<Value>> byKey = new HashMap<>();
    List<RowId> sampled = Stream.of(Side.values()).flatMap(findings::sampled).toList();
    sampled.forEach(id -> read(id).ifPresent(row -> byKey.put(id.key(), row)));
    return Optional.of(List.copyOf(byKey.values()))
        .filter(_ -> sampled.stream().map(RowId::key).allMatch(byKey::containsKey));
  }

  /** The sides on which a row has gone or changed since its digest was taken. */
  Set<Side> moved() {
    return moved;
  }

  int changedRows() {
    return changed.size();
  }

  /** The positions of the plan's pairs, in the order of the source table. */
  List<Integer> shownOrder() {
    return shownOrder;
  }

  long changes(int column) {
    return changed.stream().filter(row -> differs(row, column)).count();
  }

  /** Whether a column differs within its tolerance in a row that is changed for another reason. */
  boolean tolerated(int column) {
    return changed.stream()
        .anyMatch(row ->
            !differs(row, column) && !row.source().get(column).equals(row.target().get(column)));
  }

  /**
   * As many as the plan asks for and the budget allows: each kind in turn, then listed by kind and
   * key.
   */
  List<Verdict.Difference> sample(Budget budget) {
    Comparator<List<Value>> byKey = this::compareKeys;
    List<Iterator<Verdict.Difference>> kinds =
        new ArrayList<>(
            List.of(
                changed.stream()
                    .sorted(Comparator.comparing(Both::source, byKey))
                    .map(this::change)
                    .iterator(),
                oneSided(Side.SOURCE, byKey),
                oneSided(Side.TARGET, byKey)));
    List<Verdict.Difference> sample = new ArrayList<>();
    long characters = 0;
    for (int turn = 0;
        sample.size() < plan.samples() && characters <= budget.sampleCharacters();
        turn++) {
      kinds.removeIf(kind -> !kind.hasNext());
      if (kinds.isEmpty()) {
        break;
      }
      Verdict.Difference next = kinds.get(turn % kinds.size()).next();
      characters += next.toString().length();
      sample.add(next);
    }
    sample.sort(Comparator.comparing(Verdict.Difference::kind));
    return sample;
  }

  private Iterator<Verdict.Difference> oneSided(Side side, Comparator<List<Value>> byKey) {
    var kind = side.pick(Verdict.Difference.Type.ONLY_SOURCE, Verdict.Difference.Type.ONLY_TARGET);
    return Stream.concat(
            examined.oneSided().get(side).stream(), examined.copies().get(side).stream())
        .sorted(byKey)
        .map(row -> new Verdict.Difference(kind, key(row), Map.of()))
        .iterator();
  }

  private int compareKeys(List<Value> a, List<Value> b) {
    return keyOrder.stream()
        .mapToInt(column -> Value.ORDER.compare(a.get(column), b.get(column)))
        .filter(order -> order != 0)
        .findFirst()
        .orElse(0);
  }

  private Verdict.Difference change(Both<List<Value>> row) {
    Map<String, Verdict.Change> columns = new LinkedHashMap<>();
    for (int column : shownOrder) {
      if (differs(row, column)) {
        columns.put(
            plan.pairs().get(column).name(),
            new Verdict.Change(show(row.source(), column), show(row.target(), column)));
      }
    }
    return new Verdict.Difference(Verdict.Difference.Type.CHANGED, key(row.source()), columns);
  }

  private Map<String, @Nullable String> key(List<Value> row) {
    Map<String, @Nullable String> key = new LinkedHashMap<>();
    keyOrder.forEach(column -> key.put(plan.pairs().get(column).name(), show(row, column)));
    return key;
  }

  private @Nullable String show(List<Value> row, int column) {
    return row.get(column).show(plan.pairs().get(column).kind());
  }

  private boolean differs(Both<List<Value>> row, int column) {
    return !leniency.holds(column, row.source().get(column), row.target().get(column));
  }

  private Optional<List<Value>> read(RowId id) {
    return Optional.ofNullable(rows.source().getOrDefault(id.row(), rows.target().get(id.row())));
  }

  private Optional<List<Value>> find(Side side, RowId id) {
    List<Value> row = rows.get(side).get(id.row());
    if (row == null) {
      moved.add(side);
    }
    return Optional.ofNullable(row);
  }

  private static Map<Long, List<Value>> decode(Plan plan, byte[] answer) {
    Map<Long, List<Value>> rows = new LinkedHashMap<>();
    for (var in = new ByteReader(answer); in.hasMore(); ) {
      long hash = in.getLong();
      List<Value> row = new ArrayList<>();
      plan.pairs().forEach(pair -> row.add(Cells.read(in, pair.kind())));
      rows.put(hash, row);
    }
    return rows;
  }
}
