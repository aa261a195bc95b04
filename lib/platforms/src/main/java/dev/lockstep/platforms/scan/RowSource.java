package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/** The rows that a scan asks for, from a platform, in canonical form. */
public final class RowSource {
  private static final int REPORT_EVERY = 4096;
  private static final String NOTHING = "1 = 0";

  private final Engine engine;
  private final Sessions sessions;
  private final ZoneId zone;
  private final Mask mask;
  private final Scan scan;
  private final Relation relation;
  private final String table;
  private final boolean stored;

  /** The table is in the engine's SQL. */
  public RowSource(Sessions sessions, ZoneId zone, Mask mask, String table) {
    engine = sessions.engine();
    this.sessions = sessions;
    this.zone = zone;
    this.mask = mask;
    scan = mask.scan();
    relation = Relation.of(engine, scan, table);
    this.table = table;
    stored = !new Relation(table, scan.fields(), null).isDerived();
  }

  /** The same table and slices, unsampled, for other fields and under further conditions. */
  public RowSource reading(List<Scan.Field> fields, List<String> filters, boolean inSql) {
    return new RowSource(sessions, zone, mask.over(scan.reading(fields, filters, inSql)), table);
  }

  /** All of another table, whose values are not shown. */
  public RowSource reading(TableName other, List<Scan.Field> fields, boolean inSql) {
    return new RowSource(
        sessions,
        zone,
        mask.over(
            Scan.plain(
                Plan.Table.whole(other.text(), scan.table().streaming(), false, inSql), fields)),
        engine.dialect().table(other));
  }

  public Engine engine() {
    return engine;
  }

  Sessions sessions() {
    return sessions;
  }

  public ZoneId zone() {
    return zone;
  }

  public Scan scan() {
    return scan;
  }

  Mask mask() {
    return mask;
  }

  /** The scan's fields as its queries name them. */
  public List<Scan.Field> fields() {
    return relation.fields();
  }

  /** Whether the queries read the whole stored table, with nothing in between. */
  boolean readsItsTable() {
    return scan.table().sample() == null && relation.filter() == null && !relation.isDerived();
  }

  public void countRows(long rows) {
    sessions.meter().addRows(rows);
  }

  /**
   * Reads in one query, and passes on each row with the position of its slice.
   *
   * @param slices all of one sort; none for the whole table
   * @param conditions SQL that narrows the rows further
   */
  public void read(List<Slice> slices, List<String> conditions, ObjIntConsumer<Row> consumer) {
    List<Scan.Field> fields = new ArrayList<>(scan.fields());
    Slicer slicer = slices.isEmpty() ? null : slicer(slices);
    int[] cells =
        slicer == null
            ? new int[0]
            : slicer.fields(engine).stream().mapToInt(field -> position(fields, field)).toArray();
    run(session ->
        counted(
            session,
            fields,
            slices,
            conditions,
            row -> {
              int slice = slicer == null ? 0 : slicer.indexOf(row, cells);
              if (slice >= 0) {
                consumer.accept(row, slice);
              }
            }));
  }

  /** Likewise with no slices, in a scan that has begun. */
  void read(Session session, List<String> conditions, Consumer<Row> consumer) throws SQLException {
    counted(session, scan.fields(), List.of(), conditions, consumer);
  }

  public void readNothing() {
    read(List.of(), List.of(NOTHING), (row, slice) -> {});
  }

  private void counted(
      Session session,
      List<Scan.Field> fields,
      List<Slice> slices,
      List<String> conditions,
      Consumer<Row> consumer)
      throws SQLException {
    long[] seen = {0};
    Predicate<Row> sampled = sampler().map(it -> it.inJava(mask)).orElse(null);
    Consumer<Row> counting =
        row -> {
          if (sampled == null || sampled.test(row)) {
            consumer.accept(row);
          }
          if (++seen[0] % REPORT_EVERY == 0) {
            countRows(REPORT_EVERY);
          }
        };
    if (stored && engine instanceof Piecewise pieces) {
      pieces.read(session, new Pieces(session, fields, slices, conditions, counting));
    } else {
      select(
          session,
          fields,
          from(slices, conditions),
          conditions.isEmpty() && !relation.isDerived(),
          counting);
    }
    countRows(seen[0] % REPORT_EVERY);
  }

  /** Rows that are read without SQL are not narrowed by the conditions, which only save work. */
  private final class Pieces implements Piecewise.Request {
    private final Session session;
    private final List<Scan.Field> fields;
    private final List<Slice> slices;
    private final List<String> conditions;
    private final Consumer<Row> consumer;

    Pieces(
        Session session,
        List<Scan.Field> fields,
        List<Slice> slices,
        List<String> conditions,
        Consumer<Row> consumer) {
      this.session = session;
      this.fields = fields;
      this.slices = slices;
      this.conditions = conditions;
      this.consumer = consumer;
    }

    @Override
    public Scan scan() {
      return scan;
    }

    @Override
    public List<Scan.Field> fields() {
      return fields;
    }

    @Override
    public boolean mayHold(Column column, Consumer<CellWriter> value) {
      if (slices.isEmpty()
          || !(slicer(slices) instanceof ValueSlicer slicer)
          || !scan.table().sliceColumns().contains(column)) {
        return true;
      }
      var row = new Row(slicer.fields(engine), zone);
      value.accept(row.cell(0));
      return slicer.indexOf(row, new int[] {0}) >= 0;
    }

    @Override
    public boolean wantsRows() {
      return !conditions.contains(NOTHING);
    }

    @Override
    public void accept(Row row) {
      consumer.accept(row);
    }

    @Override
    public void query(String table) throws SQLException {
      select(session, fields, from(Relation.of(engine, scan, table), slices, conditions), consumer);
    }
  }

  /** Reads these columns of what the rest of a query gives. */
  public void select(List<Scan.Field> fields, String from, Consumer<Row> consumer) {
    run(session -> select(session, fields, from, consumer));
  }

  public void select(Session session, List<Scan.Field> fields, String from, Consumer<Row> consumer)
      throws SQLException {
    select(session, fields, from, false, consumer);
  }

  private void select(
      Session session, List<Scan.Field> fields, String from, boolean export, Consumer<Row> consumer)
      throws SQLException {
    List<Column> columns = fields.stream().map(Scan.Field::column).toList();
    String list =
        columns.isEmpty()
            ? "1"
            : columns.stream().map(engine.dialect()::select).collect(joining(", "));
    var row = new Row(fields, zone);
    String query = engine.dialect().query("select " + list + from);
    if (export) {
      engine.export(session, query, columns, row, () -> consumer.accept(row));
    } else {
      engine.stream(session, query, columns, row, () -> consumer.accept(row));
    }
  }

  /** Queries on one connection. */
  public interface Queries {
    void run(Session session) throws SQLException;
  }

  public void run(Queries queries) {
    mask.quietly(() -> sessions.run("read " + scan.table().reference(), inScan(queries)));
  }

  void runIfSpare(Queries queries) {
    mask.quietly(() -> sessions.runIfSpare("read " + scan.table().reference(), inScan(queries)));
  }

  public void refresh(Session session) throws SQLException {
    if (stored) {
      engine.refresh(session, TableName.parse(scan.table().reference()));
    }
  }

  private Sessions.Work<Boolean> inScan(Queries queries) {
    return session -> {
      engine.beginScan(session);
      refresh(session);
      queries.run(session);
      return true;
    };
  }

  /** The FROM and WHERE clauses. A collation may let in more than the slices' rows. */
  public String from(List<Slice> slices, List<String> conditions) {
    return from(relation, slices, conditions);
  }

  private String from(Relation rows, List<Slice> slices, List<String> conditions) {
    List<String> where = new ArrayList<>(conditions);
    if (!slices.isEmpty()) {
      where.add(0, slicer(slices).condition(engine.dialect()));
    }
    sampler()
        .flatMap(it ->
            engine.hashDialect().flatMap(sql -> it.byValue(sql, rows.fields().getFirst().column())))
        .ifPresent(where::add);
    if (rows.filter() != null) {
      where.add(rows.filter());
    }
    return " from " + rows.sql() + (where.isEmpty() ? "" : " where " + String.join(" and ", where));
  }

  Slicer slicer(List<Slice> slices) {
    return Slicer.of(requireNonNull(scan.table().slicing()), slices);
  }

  /** The position of a row's slice in SQL, or NULL. */
  public String sliceIndex(List<Slice> slices) {
    return slices.isEmpty()
        ? "0"
        : slicer(slices).index(engine.dialect(), engine.hashDialect().orElseThrow());
  }

  Optional<Sampler> sampler() {
    return Optional.ofNullable(scan.table().sample()).map(Sampler::new);
  }

  /**
   * Where a further field is read: among the others if it is there in the same form, else after
   * them.
   */
  public static int position(List<Scan.Field> fields, Scan.Field wanted) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).column().equals(wanted.column())
          && fields.get(i).kind() == wanted.kind()
          && fields.get(i).loose().equals(wanted.loose())) {
        return i;
      }
    }
    fields.add(wanted);
    return fields.size() - 1;
  }
}
