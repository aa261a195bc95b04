package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.pushdown.SqlMetrics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One query for the totals of each slice and bucket, and the reading of its rows. */
final class TotalsQuery {
  static final String SEPARATOR = "/";

  private final HashedTable table;
  private final HashDialect sql;
  private final List<Scan.Field> columns;
  private final List<SqlMetrics> metrics;
  private final List<Buckets> buckets;
  private final List<String> aggregates = new ArrayList<>();
  private final Map<Integer, Long> rows = new HashMap<>();
  private final Map<Integer, List<Map<SqlMetrics.Use, BigDecimal>>> totals = new HashMap<>();

  /**
   * @param measured the columns whose metrics it takes
   * @param buckets for each slice, to be filled; none if it takes no fingerprint
   */
  TotalsQuery(
      RowSource source, HashedTable table, List<Scan.Field> measured, List<Buckets> buckets) {
    this.table = table;
    this.buckets = buckets;
    sql = table.sql;
    columns = measured;
    metrics =
        measured.stream()
            .map(field -> new SqlMetrics(source.engine(), table.hasher, source.zone(), field))
            .toList();
  }

  /** Where the engine can, each 4,096 buckets are folded into one row of text. */
  void run(RowSource source, Session session, Scope scope, int bits) throws SQLException {
    boolean folds = sql.join("").isPresent();
    List<Column> values = values(folds);
    String bucket = sql.topBits(table.key, bits);
    String query =
        " from (select "
            + values.stream()
                .map(it -> it.sql() + " as " + sql.dialect().quote(it.name()))
                .collect(joining(", "))
            + " from ("
            + totals(table.groupsSlice(), bucket)
            + table.from(scope, columns, List.of())
            + table.groupedBy(bucket)
            + ") bucketed"
            + (folds ? " group by s, b - " + sql.mod("b", 1 << Buckets.FIRST_BITS) : "")
            + ") totals";
    source.select(
        session,
        values.stream().map(Scan.Field::of).toList(),
        query,
        row -> {
          var in = new ByteReader(row.array());
          take(
              Stream.generate(
                      () -> requireNonNullElse(Cells.read(in, Kind.TEXT).show(Kind.TEXT), ""))
                  .iterator());
        });
  }

  /**
   * The rest of a select of one text: how many keys the first so many rows have, and then their
   * values.
   */
  String asOneText(int limit, boolean countsKeys) {
    List<String> texts =
        new ArrayList<>(
            List.of(sql.asText(countsKeys ? aggregate("count(distinct " + table.key + ")") : "n")));
    for (Column value : values(false)) {
      String expression = requireNonNull(value.sql());
      texts.add("'" + SEPARATOR + "'");
      texts.add("coalesce(" + (value.holdsText() ? expression : sql.asText(expression)) + ", '')");
    }
    return sql.concat(texts)
        + " as v from ("
        + totals("0", "0")
        + " from (select *"
        + table.from(Scope.ALL, columns, List.of())
        + " limit "
        + limit
        + ") small) bucketed";
  }

  /** Takes the values of one row of the answer; an empty one is NULL. */
  void take(Iterator<String> values) {
    int slice = Integer.parseInt(values.next());
    long count = Long.parseLong(values.next());
    rows.merge(slice, count, Long::sum);
    if (!buckets.isEmpty()) {
      unpack(values.next(), count, buckets.get(slice));
    }
    for (int i = 0; i < metrics.size(); i++) {
      metrics.get(i).add(values, totals(slice).get(i));
    }
  }

  List<ColumnMetrics> metrics(int slice) {
    return IntStream.range(0, metrics.size())
        .mapToObj(i -> metrics.get(i).read(totals(slice).get(i), rows.getOrDefault(slice, 0L)))
        .toList();
  }

  /** The slice, the count of rows, the fingerprint and the metrics, each over the grouped query. */
  private List<Column> values(boolean folds) {
    List<Column> values = new ArrayList<>();
    Consumer<String> text =
        it -> values.add(new Column("t" + values.size(), "text", Family.TEXT, it, null));
    text.accept(sql.asText("s"));
    text.accept(sql.asText(folds ? "sum(n)" : "n"));
    if (!buckets.isEmpty()) {
      String sum = aggregate(sql.sumOfRowHashes(table.row));
      String bucket =
          sql.concat(List.of(sql.asText("b"), "','", sql.asText("n"), "','", sql.asText(sum)));
      text.accept(folds ? sql.join(bucket).orElseThrow() : bucket);
    }
    for (SqlMetrics column : metrics) {
      for (SqlMetrics.Part part : column.parts()) {
        String name = aggregate(part.term().aggregate());
        String total = folds ? part.fold(name) : name;
        if (column.isReal(part)) {
          values.add(
              new Column("t" + values.size(), "double precision", Family.DOUBLE, total, null));
        } else {
          text.accept(sql.asText(total));
        }
      }
    }
    return values;
  }

  private String totals(String slice, String bucket) {
    return "select "
        + slice
        + " as s, "
        + bucket
        + " as b, "
        + sql.count("*")
        + " as n"
        + String.join("", aggregates);
  }

  private String aggregate(String expression) {
    String name = "a" + aggregates.size();
    aggregates.add(", " + expression + " as " + name);
    return name;
  }

  private List<Map<SqlMetrics.Use, BigDecimal>> totals(int slice) {
    return totals.computeIfAbsent(
        slice,
        _ ->
            Stream.<Map<SqlMetrics.Use, BigDecimal>>generate(
                    () -> new EnumMap<>(SqlMetrics.Use.class))
                .limit(metrics.size())
                .toList());
  }

  /** A bucket whose hash is NULL drops out of the list, and so is missed in the count. */
  private void unpack(String packed, long count, Buckets filled) {
    long listed = 0;
    for (var numbers = new StringTokenizer(packed, ","); numbers.hasMoreTokens(); ) {
      int index = filled.scope().indexOf(Long.parseLong(numbers.nextToken()));
      long inBucket = Long.parseLong(numbers.nextToken());
      // Where NULL is empty text, the list ends early.
      if (!numbers.hasMoreTokens()) {
        throw table.unhashed();
      }
      long sum = new BigInteger(numbers.nextToken()).longValue();
      listed += inBucket;
      if (index >= 0) {
        filled.add(index, inBucket, sum);
      }
    }
    if (listed != count) {
      throw table.unhashed();
    }
  }
}
