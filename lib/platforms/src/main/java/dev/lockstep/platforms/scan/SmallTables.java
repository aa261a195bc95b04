package dev.lockstep.platforms.scan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Measures many small tables in one query, which spares each the cost of starting its own. No
 * catalog knows a table's size for sure, so each is read up to a limit, and one that reaches it is
 * left out.
 */
public final class SmallTables {
  /** Each adds stages to the query, of which Presto allows 100. */
  public static final int A_QUERY = 20;

  private static final int MAX_ROWS = 10_000;
  private static final int MAX_COLUMNS = 50;
  private static final Duration STAYS_LARGE = Duration.ofDays(7);
  private static final Duration STAYS_SUSPECT = Duration.ofMinutes(10);

  /** The tables that are to be measured alone, and until when. */
  private final Map<String, Instant> alone = new ConcurrentHashMap<>();

  public boolean suits(Scan scan) {
    return scan.table().pushesDown()
        && scan.table().tallies().isEmpty()
        && scan.fields().size() <= MAX_COLUMNS
        && !alone.getOrDefault(scan.table().reference(), Instant.MIN).isAfter(Instant.now());
  }

  /**
   * Leaves out what must be measured alone. That is all, if the query fails: each then tells why.
   */
  public Map<Wanted, Measured> measure(List<Wanted> wanted, Function<Scan, RowSource> sources) {
    Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    List<Part> parts = new ArrayList<>();
    try {
      RowSource first = sources.apply(wanted.get(0).scan());
      first.run(session -> {
        Set<TableName> small =
            first
                .engine()
                .catalog()
                .perhapsSmall(session, wanted.stream().map(SmallTables::name).toList());
        for (Wanted it : wanted) {
          if (small.contains(name(it))) {
            parts.add(new Part(it, sources.apply(it.scan())));
          } else {
            leaveAlone(it, STAYS_LARGE);
          }
        }
        read(session, parts);
      });
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      wanted.forEach(it -> leaveAlone(it, STAYS_SUSPECT));
      return Map.of();
    }
    Map<Wanted, Measured> measured = new HashMap<>();
    for (Part part : parts) {
      long rows = part.buckets.rows();
      if (rows >= MAX_ROWS || part.keys < rows) {
        leaveAlone(part.wanted, STAYS_LARGE);
      } else {
        Scan scan = part.wanted.scan();
        part.source.countRows(rows);
        measured.put(
            part.wanted,
            new Measured(
                new Measurement(
                    scan.planId(),
                    start,
                    part.buckets,
                    part.source.mask().conceal(part.totals.metrics(0)),
                    0),
                new Digests(scan, part.wanted.slice())));
      }
    }
    return Map.copyOf(measured);
  }

  private static void read(Session session, List<Part> parts) throws SQLException {
    // The first is fresh already, wherever none was left out.
    for (Part part : parts.stream().skip(1).toList()) {
      part.source.refresh(session);
    }
    if (!parts.isEmpty()) {
      session.query(
          IntStream.range(0, parts.size())
              .mapToObj(i -> "select " + i + " as q, " + parts.get(i).sql())
              .collect(joining(" union all ")),
          row -> parts.get(row.getInt(1)).take(row.getString(2)));
    }
  }

  private static TableName name(Wanted wanted) {
    return TableName.parse(wanted.scan().table().reference());
  }

  private void leaveAlone(Wanted wanted, Duration time) {
    alone.put(wanted.scan().table().reference(), Instant.now().plus(time));
  }

  /** One bucket will do, since a closer look at so few rows asks for all their digests anyway. */
  private static final class Part {
    final Wanted wanted;
    final RowSource source;
    final Buckets buckets = new Buckets(Scope.ALL);
    final TotalsQuery totals;
    long keys;

    Part(Wanted wanted, RowSource source) {
      this.wanted = wanted;
      this.source = source;
      totals =
          new TotalsQuery(
              source,
              new HashedTable(source, wanted.slice().stream().toList()),
              wanted.scan().metrics() ? source.fields() : List.of(),
              List.of(buckets));
    }

    String sql() {
      return totals.asOneText(MAX_ROWS, wanted.scan().table().countsRepeats());
    }

    void take(String text) {
      Iterator<String> values = List.of(text.split(TotalsQuery.SEPARATOR, -1)).iterator();
      keys = Long.parseLong(values.next());
      totals.take(values);
    }
  }
}
