package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.pushdown.SqlKey;
import dev.lockstep.platforms.scan.RowSource;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The queries that group the rows of some slices by a key. Each group has its slice as s, and its
 * count of rows as n.
 */
final class SqlGroups {
  /** Receives a group's key and its further values, of which NULL is empty. */
  interface Receiver {
    void accept(int slice, List<Value> key, Iterator<String> values);
  }

  final SqlKey key;
  private final RowSource source;
  private final HashDialect sql;
  private final List<Slice> slices;
  private final boolean keyed;

  SqlGroups(RowSource source, List<Slice> slices, List<Scan.Field> by) {
    this.source = source;
    this.slices = slices;
    sql = source.engine().hashDialect().orElseThrow();
    key = new SqlKey(source.engine(), source.zone(), by);
    keyed = !by.isEmpty();
  }

  /** As a subquery. The aggregates are of these fields, and are named a0, a1 and so on. */
  String grouped(List<Scan.Field> fields, List<String> aggregates, List<String> conditions) {
    Stream<String> names =
        fields.stream().map(it -> sql.dialect().quote(it.column().name())).distinct();
    String by = list(Stream.of(slices.size() > 1 ? "lockstep_s" : "", key.names()));
    return "(select "
        + list(
            Stream.concat(
                Stream.of(
                    (slices.size() > 1 ? "lockstep_s" : "0") + " as s",
                    key.names(),
                    sql.count("*") + " as n"),
                IntStream.range(0, aggregates.size())
                    .mapToObj(i -> aggregates.get(i) + " as a" + i)))
        + " from (select "
        + list(
            Stream.concat(
                Stream.of(source.sliceIndex(slices) + " as lockstep_s", key.definitions()), names))
        + source.from(slices, conditions)
        + ") r where lockstep_s is not null"
        + (by.isEmpty() ? "" : " group by " + by)
        + ")";
  }

  /**
   * Likewise, but n counts an expression's distinct values, and a0 is the most rows that one has.
   */
  String distinct(String identity) {
    String by = list(Stream.of("s", key.names()));
    return "(select "
        + by
        + ", "
        + sql.count("*")
        + " as n, max(m) as a0 from (select "
        + by
        + ", "
        + sql.count("*")
        + " as m from (select "
        + list(
            Stream.of(source.sliceIndex(slices) + " as s", key.definitions(), identity + " as v"))
        + source.from(slices, List.of())
        + ") r where s is not null and v is not null group by "
        + by
        + ", v) each_value group by "
        + by
        + ")";
  }

  /** Of such a subquery, the groups with the most rows in each slice. */
  String commonest(String groups, int most) {
    return "(select * from (select s, "
        + key.names()
        + ", n, row_number() over ("
        + (slices.size() > 1 ? "partition by s " : "")
        + "order by n desc) as place from "
        + groups
        + " g) placed where place <= "
        + most
        + ")";
  }

  /**
   * @param values expressions over the subquery, as text or as doubles
   */
  void read(Session session, String groups, boolean withKey, List<Column> values, Receiver receiver)
      throws SQLException {
    List<Column> all = Stream.concat(Stream.of(text("s")), values.stream()).toList();
    List<Column> named =
        IntStream.range(0, all.size()).mapToObj(i -> all.get(i).named("t" + i)).toList();
    boolean keys = withKey && keyed;
    String from =
        " from (select "
            + list(
                Stream.concat(
                    Stream.of(keys ? key.names() : ""),
                    named.stream().map(it -> it.sql() + " as " + it.name())))
            + " from "
            + groups
            + " g) shown";
    source.select(
        session,
        Stream.concat(
                keys ? key.fields().stream() : Stream.empty(), named.stream().map(Scan.Field::of))
            .toList(),
        from,
        row -> {
          var in = new ByteReader(row.array());
          List<Value> found = keys ? key.read(in) : List.of();
          Iterator<String> rest =
              Stream.generate(
                      () -> requireNonNullElse(Cells.read(in, Kind.TEXT).show(Kind.TEXT), ""))
                  .iterator();
          receiver.accept(Integer.parseInt(rest.next()), found, rest);
        });
  }

  Column text(String expression) {
    return SqlKey.text("").column().withSql(sql.asText(expression));
  }

  private static String list(Stream<String> parts) {
    return parts.filter(it -> !it.isEmpty()).collect(joining(", "));
  }
}
