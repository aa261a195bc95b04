package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.RowSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Takes the tallies of some slices. Those that can, ride on the scan that streams the rows anyway.
 * Of the others, those that filter alike share a scan of their own, unless the platform does them
 * better in SQL.
 */
public final class Tallier implements AutoCloseable {
  /** Stands for a user's query, which is run for each label. */
  private static final Tallied NOT_YET = new Tallied.Result(List.of(), List.of());

  /** The other table of a reference. */
  private record Referred(TableName table, List<Scan.Field> key, boolean inSql) {}

  private final RowSource source;
  private final List<Slice> slices;
  private final List<Tally> tallies;
  private final Function<String, Description> describe;
  private final int count;
  private final Map<Tally, Counter> counters = new HashMap<>();
  private final Map<Tally, Referred> referred = new HashMap<>();
  private final Pools pools = new Pools();

  public Tallier(
      RowSource source,
      List<Slice> slices,
      List<Tally> tallies,
      Function<String, Description> describe) {
    this.source = source;
    this.slices = slices;
    this.tallies = tallies;
    this.describe = describe;
    count = Math.max(1, slices.size());
  }

  /** For a scan that streams all of the slices' rows. */
  public Measured.Rider rider() {
    return ride(
        source.scan().fields(),
        tallies.stream()
            .filter(it -> it.filters().isEmpty() && !(it.work() instanceof Tally.Query))
            .toList());
  }

  /** For each slice, what each tally found. */
  public List<List<Tallied>> finish() {
    Map<Tally, List<Tallied>> found = new HashMap<>();
    Map<List<String>, List<Tally>> toStream = new LinkedHashMap<>();
    for (Tally tally :
        tallies.stream().distinct().filter(it -> !counters.containsKey(it)).toList()) {
      if (tally.work() instanceof Tally.Query) {
        found.put(tally, Collections.nCopies(count, NOT_YET));
      } else if (suitsSql(tally)) {
        found.put(tally, inSql(tally));
      } else if (countsPlainly(tally)) {
        found.put(tally, List.of(plainCount(tally)));
      } else {
        toStream.computeIfAbsent(tally.filters(), _ -> new ArrayList<>()).add(tally);
      }
    }
    toStream.forEach((filters, some) -> {
      Measured.Rider rider = ride(List.of(), some);
      source.reading(rider.fields(), filters, false).read(slices, List.of(), rider.consumer());
    });
    pools.deliver();
    return IntStream.range(0, count)
        .mapToObj(slice ->
            tallies.stream()
                .map(it ->
                    found.containsKey(it)
                        ? found.get(it).get(slice)
                        : requireNonNull(counters.get(it)).result(slice))
                .toList())
        .toList();
  }

  @Override
  public void close() {
    pools.close();
  }

  private Measured.Rider ride(List<Scan.Field> first, List<Tally> some) {
    List<Scan.Field> read = new ArrayList<>(first);
    Counter[] riders =
        some.stream()
            .distinct()
            .map(tally -> counters.computeIfAbsent(tally, _ -> counter(tally, read)))
            .toArray(Counter[]::new);
    some.forEach(tally ->
        tally.filtered().stream()
            .filter(field ->
                read.stream().noneMatch(it -> it.column().name().equals(field.column().name())))
            .forEachOrdered(read::add));
    return new Measured.Rider(
        read,
        (row, slice) -> {
          for (Counter counter : riders) {
            counter.add(row, slice);
          }
        });
  }

  private Counter counter(Tally tally, List<Scan.Field> read) {
    return switch (tally.work()) {
      case Tally.Totals totals -> new GroupCounter(totals, count, read, pools);
      case Tally.Repeats repeats ->
          new OffenderCounter(new Key(repeats.key(), read), repeats.hidden(), count, pools);
      case Tally.Orphans orphans ->
          new OffenderCounter(new Key(orphans.key(), read), orphans.hidden(), count, pools)
              .referringTo(other(tally, false));
      case Tally.Query _ -> throw new IllegalArgumentException("a query is not counted");
    };
  }

  /**
   * A row store sends values more cheaply than it tells many apart, but sums a few more cheaply
   * still.
   */
  private boolean suitsSql(Tally tally) {
    boolean able =
        tally.inSql()
            && source.engine().hashDialect().isPresent()
            && (!(tally.work() instanceof Tally.Orphans) || referred(tally).inSql());
    Streaming streaming = source.scan().table().streaming();
    if (!able && streaming == Streaming.FORBID) {
      throw new Problem(
          "rules: the platform forbids streaming, and its SQL cannot read "
              + Words.list(tally.fields().stream().map(it -> it.column().name()).toList()));
    }
    return able
        && (streaming != Streaming.ALLOW
            || (tally.work() instanceof Tally.Totals totals
                && totals.columns().stream()
                    .allMatch(it ->
                        it.field().kind().numeric()
                            && it.frequent() == 0
                            && !it.stats().contains(Stat.DISTINCT))));
  }

  private List<Tallied> inSql(Tally tally) {
    RowSource rows = source.reading(tally.fields(), tally.filters(), true);
    RowSource other = tally.work() instanceof Tally.Orphans ? other(tally, true) : null;
    List<Tallied> found = new ArrayList<>();
    rows.run(session -> {
      rows.engine().hashDialect().orElseThrow().prepare(session);
      if (other != null) {
        other.refresh(session);
      }
      found.addAll(
          tally.work() instanceof Tally.Totals totals
              ? new SqlTotaller(rows, slices, totals).run(session)
              : new SqlOffenders(rows, slices, tally.shown().isEmpty(), other).run(session));
    });
    return found;
  }

  /** Any engine can count, if no collation has a say in the slice. */
  private boolean countsPlainly(Tally tally) {
    return tally.fields().isEmpty()
        && !(source.engine() instanceof Piecewise)
        && count == 1
        && slices.stream().noneMatch(Slice.Word.class::isInstance);
  }

  private Tallied plainCount(Tally tally) {
    RowSource rows = source.reading(List.of(), tally.filters(), false);
    List<Tallied.Group> groups = new ArrayList<>();
    rows.run(session ->
        groups.add(
            new Tallied.Group(
                List.of(),
                new BigDecimal(
                        session
                            .first("select count(*)" + rows.from(slices, List.of()))
                            .orElseThrow())
                    .longValue(),
                List.of())));
    rows.countRows(groups.getFirst().rows());
    return new Tallied.Groups(groups.stream().filter(it -> it.rows() > 0).toList());
  }

  private RowSource other(Tally tally, boolean inSql) {
    return source.reading(referred(tally).table(), referred(tally).key(), inSql);
  }

  private Referred referred(Tally tally) {
    return referred.computeIfAbsent(
        tally,
        _ -> {
          var orphans = (Tally.Orphans) tally.work();
          Description table = describe.apply(orphans.table());
          List<Scan.Field> key =
              IntStream.range(0, orphans.key().size())
                  .mapToObj(i -> facing(orphans, i, table))
                  .toList();
          return new Referred(
              table.table(),
              key,
              key.stream()
                  .allMatch(it -> Tally.obstacle(it, Set.of(Stat.DISTINCT), table).isEmpty()));
        });
  }

  private static Scan.Field facing(Tally.Orphans orphans, int index, Description table) {
    Scan.Field own = orphans.key().get(index);
    String name = orphans.to().get(index);
    Column column =
        Names.find(name, table.columns(), Column::name)
            .orElseThrow(() ->
                new Problem(
                    "references: there is no column "
                        + name
                        + " in "
                        + orphans.table()
                        + Names.hint(name, table.columns().stream().map(Column::name).toList())));
    if (!orphans.hidden() && table.secrecy().masked().contains(column.name())) {
      throw new Problem(
          "references: "
              + orphans.table()
              + "."
              + column.name()
              + " is masked, so "
              + own.column().name()
              + " must be too");
    }
    if (column.family() != Family.UNTYPED && Kind.of(column.family()) != own.kind()) {
      throw new Problem(
          "references: "
              + own.column().name()
              + " is "
              + own.column().type()
              + ", but "
              + column.name()
              + " in "
              + orphans.table()
              + " is "
              + column.type());
    }
    return own.with(
        column.family() == Family.UNTYPED
            ? column.as(own.column().type(), own.column().family())
            : column);
  }
}
