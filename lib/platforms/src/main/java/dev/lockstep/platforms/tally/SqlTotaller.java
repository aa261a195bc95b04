package dev.lockstep.platforms.tally;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.scan.RowSource;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the platform total each group. Only the totals travel. */
final class SqlTotaller {
  /** PostgreSQL allows 1,664 expressions in a select list. */
  private static final int AGGREGATES_A_QUERY = 1000;

  private final RowSource source;
  private final List<Slice> slices;
  private final Tally.Totals work;
  private final List<Scan.Field> fields;
  private final List<SqlStats> columns;
  private final SqlGroups groups;

  /**
   * Whether each column's distinct values take a query. In one, they would all be in the platform's
   * memory at once.
   */
  private final boolean apart;

  /** The columns in which no value repeats, so that any few would do as the commonest. */
  private final BitSet allDiffer = new BitSet();

  private final List<Map<List<@Nullable String>, Tallied.Group>> found;

  /** The source reads the tally's fields. */
  SqlTotaller(RowSource source, List<Slice> slices, Tally.Totals work) {
    this.source = source;
    this.slices = slices;
    this.work = work;
    int by = work.by().size();
    fields = source.fields().subList(by, by + work.columns().size());
    apart = work.columns().stream().filter(it -> it.stats().contains(Stat.DISTINCT)).count() > 1;
    columns =
        IntStream.range(0, fields.size())
            .mapToObj(i ->
                new SqlStats(
                    source,
                    fields.get(i),
                    work.columns().get(i).stats().stream()
                        .filter(stat -> !apart || stat != Stat.DISTINCT)
                        .toList()))
            .toList();
    groups = new SqlGroups(source, slices, source.fields().subList(0, by));
    found =
        Stream.<Map<List<@Nullable String>, Tallied.Group>>generate(HashMap::new)
            .limit(Math.max(1, slices.size()))
            .toList();
  }

  List<Tallied> run(Session session) throws SQLException {
    int from = 0;
    do {
      int to = from;
      for (int parts = 0; to < columns.size() && parts < AGGREGATES_A_QUERY; to++) {
        parts += columns.get(to).parts.size();
      }
      totals(session, from, to);
      from = to;
    } while (from < columns.size());
    if (found.stream()
        .flatMap(slice -> slice.values().stream())
        .anyMatch(group -> group.columns().size() < columns.size())) {
      throw changed();
    }

    for (int i = 0; i < columns.size(); i++) {
      if (apart && work.columns().get(i).stats().contains(Stat.DISTINCT)) {
        distinct(session, i);
      }
    }
    for (Tallied.Group group : found.stream().flatMap(slice -> slice.values().stream()).toList()) {

      source.countRows(group.rows());
      if (work.columns().stream().anyMatch(it -> it.frequent() > 0)) {
        describe(session, group.columns());
      }
    }
    return found.stream()
        .<Tallied>map(slice -> new Tallied.Groups(List.copyOf(slice.values())))
        .toList();
  }

  private void totals(Session session, int from, int to) throws SQLException {
    List<SqlStats.Part> parts =
        columns.subList(from, to).stream().flatMap(it -> it.parts.stream()).toList();
    List<Column> values = new ArrayList<>(List.of(groups.text("n")));
    for (int i = 0; i < parts.size(); i++) {
      values.add(
          parts.get(i).real()
              ? new Column("", "double precision", Family.DOUBLE, "a" + i, null)
              : groups.text("a" + i));
    }
    groups.read(
        session,
        groups.grouped(
            fields.subList(from, to),
            parts.stream().map(it -> it.term().aggregate()).toList(),
            List.of()),
        true,
        values,
        (slice, key, rest) -> {
          long rows = Long.parseLong(rest.next());
          if (rows > 0) {
            Tallied.Group group =
                found
                    .get(slice)
                    .computeIfAbsent(
                        Key.show(work.by(), key, false),
                        shown -> new Tallied.Group(shown, rows, new ArrayList<>()));
            GroupCounter.checkGroups(found.get(slice).size(), work.by());
            if (group.columns().size() != from || (to == 0 && group.rows() != rows)) {
              throw new Problem(
                  "the platform gave two groups of "
                      + source.scan().table().reference()
                      + " that read alike");
            }
            columns
                .subList(from, to)
                .forEach(column ->
                    group
                        .columns()
                        .add(new Tallied.Totals(column.read(rest), List.of(), List.of())));
          }
        });
  }

  private void distinct(Session session, int column) throws SQLException {
    found.forEach(slice ->
        slice
            .values()
            .forEach(
                group -> group.columns().get(column).stats().put(Stat.DISTINCT, BigDecimal.ZERO)));
    groups.read(
        session,
        groups.distinct(columns.get(column).identity()),
        true,
        List.of(groups.text("n"), groups.text("a0")),
        (slice, key, rest) -> {
          Tallied.Group group =
              Optional.ofNullable(found.get(slice).get(Key.show(work.by(), key, false)))
                  .orElseThrow(this::changed);
          var values = new BigDecimal(rest.next());
          group.columns().get(column).stats().put(Stat.DISTINCT, values);
          allDiffer.set(
              column,
              rest.next().equals("1")
                  && values.longValue() > work.columns().get(column).frequent());
        });
  }

  private Problem changed() {
    return new Problem(source.scan().table().reference() + " changed while it was totalled");
  }

  /** Adds the commonest values, in a query for each column, and then all histograms in one. */
  private void describe(Session session, List<Tallied.Totals> totals) throws SQLException {
    List<Histogram> histograms =
        IntStream.range(0, totals.size())
            .mapToObj(i ->
                new Histogram(
                    work.columns().get(i).frequent() > 0 ? totals.get(i).stats() : Map.of(),
                    fields.get(i).kind()))
            .toList();
    List<String> counts =
        IntStream.range(0, totals.size())
            .boxed()
            .flatMap(i -> histograms.get(i).edges.stream().skip(1).map(columns.get(i)::countFrom))
            .toList();
    Deque<Long> above = new ArrayDeque<>();
    for (List<String> some :
        counts.stream().gather(Gatherers.windowFixed(AGGREGATES_A_QUERY)).toList()) {
      groups.read(
          session,
          groups.grouped(fields, some, List.of()),
          false,
          IntStream.range(0, some.size()).mapToObj(i -> groups.text("a" + i)).toList(),
          (_, _, rest) -> some.forEach(_ -> above.add(Long.parseLong(rest.next()))));
    }
    for (int i = 0; i < totals.size(); i++) {
      Histogram histogram = histograms.get(i);
      long left = totals.get(i).stats().getOrDefault(Stat.REGULAR, BigDecimal.ZERO).longValue();
      for (int bin = 0; bin < histogram.edges.size(); bin++) {
        long later = bin + 1 < histogram.edges.size() ? above.remove() : 0;
        histogram.add(bin, left - later);
        left = later;
      }
      totals.set(
          i, new Tallied.Totals(totals.get(i).stats(), commonest(session, i), histogram.bins()));
    }
  }

  private List<Tallied.Counted> commonest(Session session, int column) throws SQLException {
    Tally.Asked asked = work.columns().get(column);
    var commonest = new Commonest(asked.frequent());
    if (asked.frequent() > 0 && !allDiffer.get(column)) {
      var values = new SqlGroups(source, slices, List.of(fields.get(column)));
      values.read(
          session,
          values.commonest(
              values.grouped(List.of(), List.of(), values.key.present()), asked.frequent()),
          true,
          List.of(values.text("n")),
          (_, key, rest) ->
              commonest.add(
                  Key.show(List.of(asked.field()), key, false), Long.parseLong(rest.next())));
    }
    return commonest.list();
  }
}
