package dev.lockstep.platforms.scan;

import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.engine.HashDialect;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has the platform total its rows by bucket. Only the totals travel. */
final class SqlTotals {
  /** PostgreSQL allows 1,664 expressions in a select list. */
  private static final int COLUMNS_A_QUERY = 250;

  private static final int COLUMNS_TIMES_BUCKETS = 1 << 16;

  private final HashedTable table;
  private final HashDialect sql;
  private final RowSource source;
  private final Scan scan;
  private final int slices;

  SqlTotals(RowSource source, List<Slice> slices) {
    table = new HashedTable(source, slices);
    sql = table.sql;
    this.source = source;
    scan = source.scan();
    this.slices = Math.max(1, slices.size());
  }

  /** One measurement for each slice. */
  List<Measurement> measure() {
    Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    List<Scan.Field> measured = scan.metrics() ? source.fields() : List.of();
    Scope scope = Scope.ALL.split(bits(measured.size()));
    List<Buckets> buckets = Stream.generate(() -> new Buckets(scope)).limit(slices).toList();
    List<List<ColumnMetrics>> metrics =
        Stream.<List<ColumnMetrics>>generate(ArrayList::new).limit(slices).toList();
    long[] repeats = new long[slices];
    source.run(session -> {
      sql.prepare(session);
      for (int from = 0; from == 0 || from < measured.size(); from += COLUMNS_A_QUERY) {
        var query =
            new TotalsQuery(
                source,
                table,
                measured.subList(from, Math.min(measured.size(), from + COLUMNS_A_QUERY)),
                from == 0 ? buckets : List.of());
        query.run(source, session, Scope.ALL, scope.bits());
        IntStream.range(0, slices)
            .forEach(slice -> metrics.get(slice).addAll(query.metrics(slice)));
      }
      if (scan.table().countsRepeats()) {
        SqlRepeats.count(source, table, session, repeats);
      }
    });
    buckets.forEach(slice -> source.countRows(slice.rows()));
    return IntStream.range(0, slices)
        .mapToObj(i ->
            new Measurement(
                scan.planId(),
                start,
                buckets.get(i).compact(),
                source.mask().conceal(metrics.get(i)),
                repeats[i]))
        .toList();
  }

  Buckets split(Look.Split look) {
    var finer = new Buckets(look.scope().split(look.moreBits()));
    var query = new TotalsQuery(source, table, List.of(), List.of(finer));
    source.run(session -> {
      sql.prepare(session);
      query.run(source, session, look.scope(), finer.scope().bits());
    });
    return finer;
  }

  /** The platform keeps each metric for each bucket, so more columns get fewer buckets. */
  private static int bits(int columns) {
    int bits = Buckets.FIRST_BITS;
    while (Math.min(columns, COLUMNS_A_QUERY) << bits > COLUMNS_TIMES_BUCKETS) {
      bits--;
    }
    return bits;
  }
}
