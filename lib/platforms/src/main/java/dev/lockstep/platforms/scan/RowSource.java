package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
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
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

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
  private final LongAdder rowsRead;
  private final boolean stored;

  /** The table is in the engine's SQL. */
  public RowSource(Sessions sessions, ZoneId zone, Mask mask, String table, LongAdder rowsRead) {
    engine = sessions.engine();
    this.sessions = sessions;
    this.zone = zone;
    this.mask = mask;
    scan = mask.scan();
    relation = Relation.of(engine, scan, table);
    this.rowsRead = rowsRead;
    stored = !new Relation(table, scan.fields(), null).isDerived();
  }

  Engine engine() {
    return engine;
  }

  Sessions sessions() {
    return sessions;
  }

  ZoneId zone() {
    return zone;
  }

  Scan scan() {
    return scan;
  }

  Mask mask() {
    return mask;
  }

  /** The scan's fields as its queries name them. */
  List<Scan.Field> fields() {
    return relation.fields();
  }

  /** Whether the queries read the whole stored table, with nothing in between. */
  boolean readsItsTable() {
    return relation.filter() == null && !relation.isDerived();
  }

  LongAdder rowsRead() {
    return rowsRead;
  }

  /**
   * Reads in one query, and passes on each row with the position of its slice.
   *
   * @param slices all of one sort; none for the whole table
   * @param conditions SQL that narrows the rows further
   */
  void read(List<Slice> slices, List<String> conditions, ObjIntConsumer<Row> consumer) {
    List<Scan.Field> fields = new ArrayList<>(scan.fields());
    Slicer slicer = slices.isEmpty() ? null : slicer(slices);
    int sliceCell = slicer == null ? -1 : position(fields, slicer.field(engine));
    run(session ->
        counted(
            session,
            fields,
            slices,
            conditions,
            row -> {
              int slice =
                  slicer == null
                      ? 0
                      : slicer.indexOf(row.array(), row.start(sliceCell), row.start(sliceCell + 1));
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
    Consumer<Row> counting =
        row -> {
          consumer.accept(row);
          if (++seen[0] % REPORT_EVERY == 0) {
            rowsRead.add(REPORT_EVERY);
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
    rowsRead.add(seen[0] % REPORT_EVERY);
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
      if (slices.isEmpty() || !column.equals(scan.table().sliceColumn())) {
        return true;
      }
      Slicer slicer = slicer(slices);
      var row = new Row(List.of(slicer.field(engine)), zone);
      value.accept(row.cell(0));
      return slicer.indexOf(row.array(), 0, row.start(1)) >= 0;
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
  void select(List<Scan.Field> fields, String from, Consumer<Row> consumer) {
    run(session -> select(session, fields, from, consumer));
  }

  void select(Session session, List<Scan.Field> fields, String from, Consumer<Row> consumer)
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
  interface Queries {
    void run(Session session) throws SQLException;
  }

  void run(Queries queries) {
    mask.quietly(() -> sessions.run("read " + scan.table().reference(), inScan(queries)));
  }

  void runIfSpare(Queries queries) {
    mask.quietly(() -> sessions.runIfSpare("read " + scan.table().reference(), inScan(queries)));
  }

  void refresh(Session session) throws SQLException {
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
  String from(List<Slice> slices, List<String> conditions) {
    return from(relation, slices, conditions);
  }

  private String from(Relation rows, List<Slice> slices, List<String> conditions) {
    List<String> where = new ArrayList<>(conditions);
    if (!slices.isEmpty()) {
      where.add(0, slicer(slices).condition(engine.dialect()));
    }
    if (rows.filter() != null) {
      where.add(rows.filter());
    }
    return " from " + rows.sql() + (where.isEmpty() ? "" : " where " + String.join(" and ", where));
  }

  Slicer slicer(List<Slice> slices) {
    return new Slicer(
        requireNonNull(scan.table().sliceColumn()), slices, ZoneId.of(scan.table().sliceZone()));
  }

  /**
   * Where the slice column is read: among the compared ones if it is there in its own kind, else
   * after them.
   */
  private static int position(List<Scan.Field> fields, Scan.Field wanted) {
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
