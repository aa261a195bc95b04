package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.pushdown.SqlMetrics;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has the platform total its rows by bucket. Only the totals travel, packed in a few rows. */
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
    List<Scan.Field> measured = scan.metrics() ? scan.fields() : List.of();
    Scope scope = Scope.ALL.split(bits(measured.size()));
    List<Buckets> buckets = Stream.generate(() -> new Buckets(scope)).limit(slices).toList();
    List<List<ColumnMetrics>> metrics =
        Stream.<List<ColumnMetrics>>generate(ArrayList::new).limit(slices).toList();
    long[] repeats = new long[slices];
    source.run(
        session -> {
          sql.prepare(session);
          for (int from = 0; from == 0 || from < measured.size(); from += COLUMNS_A_QUERY) {
            var query =
                new Query(
                    measured.subList(from, Math.min(measured.size(), from + COLUMNS_A_QUERY)));
            if (from == 0) {
              query.fingerprint(buckets);
            }
            query.run(session, Scope.ALL, scope.bits(), metrics);
          }
          if (scan.table().countsRepeats()) {
            SqlRepeats.count(source, table, session, repeats);
          }
        });
    buckets.forEach(slice -> source.rowsRead().add(slice.rows()));
    return IntStream.range(0, slices)
        .mapToObj(
            i ->
                new Measurement(
                    scan.planId(), start, buckets.get(i).compact(), metrics.get(i), repeats[i]))
        .toList();
  }

  Buckets split(Look.Split look) {
    var finer = new Buckets(look.scope().split(look.moreBits()));
    var query = new Query(List.of());
    query.fingerprint(List.of(finer));
    source.run(
        session -> {
          sql.prepare(session);
          query.run(session, look.scope(), finer.scope().bits(), List.of(new ArrayList<>()));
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

  /** Groups by slice and bucket, then folds each 4,096 buckets into one row of text. */
  private final class Query {
    private final List<Scan.Field> columns;
    private final List<SqlMetrics> metrics;
    private final List<String> inner = new ArrayList<>();
    private final List<String> outer =
        new ArrayList<>(List.of(sql.asText("s"), sql.asText("sum(n)")));
    private List<Buckets> buckets = List.of();

    Query(List<Scan.Field> measured) {
      columns = measured;
      metrics =
          measured.stream()
              .map(field -> new SqlMetrics(source.engine(), table.hasher, source.zone(), field))
              .toList();
    }

    void fingerprint(List<Buckets> buckets) {
      String sum = aggregate(sql.sumOfRowHashes(table.row));
      outer.add(
          sql.join(
              sql.concat(
                  List.of(sql.asText("b"), "','", sql.asText("n"), "','", sql.asText(sum)))));
      this.buckets = buckets;
    }

    void run(Session session, Scope scope, int bits, List<List<ColumnMetrics>> results)
        throws SQLException {
      var reals = new BitSet();
      for (SqlMetrics column : metrics) {
        for (SqlMetrics.Part part : column.parts()) {
          String total = part.fold(aggregate(part.term().aggregate()));
          reals.set(outer.size(), column.isReal(part));
          outer.add(column.isReal(part) ? total : sql.asText(total));
        }
      }
      List<Scan.Field> fields =
          IntStream.range(0, outer.size())
              .mapToObj(
                  i ->
                      reals.get(i)
                          ? new Column("t" + i, "double precision", Family.DOUBLE)
                          : new Column("t" + i, "text", Family.TEXT))
              .map(Scan.Field::of)
              .toList();
      String query =
          " from (select "
              + IntStream.range(0, outer.size())
                  .mapToObj(i -> outer.get(i) + " as t" + i)
                  .collect(joining(", "))
              + " from (select "
              + table.slice
              + " as s, "
              + sql.topBits(table.key, bits)
              + " as b, count(*) as n"
              + String.join("", inner)
              + table.from(scope, columns, List.of())
              + " group by 1, 2) buckets group by s, b - b % "
              + (1 << Buckets.FIRST_BITS)
              + ") totals";
      var seen = new BitSet();
      source.select(
          session,
          fields,
          query,
          row -> {
            var in = new ByteReader(row.array());
            Iterator<String> values =
                Stream.generate(
                        () -> requireNonNullElse(Cells.read(in, Kind.TEXT).show(Kind.TEXT), ""))
                    .iterator();
            int slice = Integer.parseInt(values.next());
            long rows = Long.parseLong(values.next());
            if (!buckets.isEmpty()) {
              unpack(values.next(), rows, buckets.get(slice));
            }
            metrics.forEach(column -> results.get(slice).add(column.read(values, rows)));
            seen.set(slice);
          });
      for (int slice = seen.nextClearBit(0); slice < slices; slice = seen.nextClearBit(slice + 1)) {
        for (SqlMetrics column : metrics) {
          results.get(slice).add(column.read(Stream.generate(() -> "").iterator(), 0));
        }
      }
    }

    private String aggregate(String expression) {
      String name = "a" + inner.size();
      inner.add(", " + expression + " as " + name);
      return name;
    }
  }

  /** A bucket whose hash is NULL drops out of the list, and so is missed in the count. */
  private void unpack(String packed, long rows, Buckets buckets) {
    long listed = 0;
    for (var numbers = new java.util.StringTokenizer(packed, ","); numbers.hasMoreTokens(); ) {
      int index = buckets.scope().indexOf(Long.parseLong(numbers.nextToken()));
      long count = Long.parseLong(numbers.nextToken());
      long sum = new BigInteger(numbers.nextToken()).longValue();
      listed += count;
      if (index >= 0) {
        buckets.add(index, count, sum);
      }
    }
    if (listed != rows) {
      throw table.unhashed();
    }
  }
}
