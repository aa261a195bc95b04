package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.row.Row;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjIntConsumer;

/** The rows that a scan asks for, from a platform, in canonical form. */
public record RowSource(
    Engine engine, Sessions sessions, ZoneId zone, Scan scan, LongAdder rowsRead) {
  private static final int REPORT_EVERY = 4096;

  /**
   * Reads in one query, and passes on each row with the position of its slice.
   *
   * @param slices all of one sort; none for the whole table
   * @param conditions SQL that narrows the rows further
   */
  void read(List<Slice> slices, List<String> conditions, ObjIntConsumer<Row> consumer) {
    Dialect dialect = engine.dialect();
    List<Scan.Field> fields = new ArrayList<>(scan.fields());
    List<String> where = new ArrayList<>(conditions);
    Slicer slicer =
        slices.isEmpty()
            ? null
            : new Slicer(
                requireNonNull(scan.table().sliceColumn()),
                slices,
                ZoneId.of(scan.table().sliceZone()));
    int sliceCell = slicer == null ? -1 : position(fields, slicer.field());
    if (slicer != null) {
      where.add(slicer.condition(dialect));
    }
    if (scan.where() != null) {
      // The line break ends a comment in the user's filter.
      where.add("(" + scan.where() + "\n)");
    }
    List<Column> columns = fields.stream().map(Scan.Field::column).toList();
    String sql =
        "select "
            + (columns.isEmpty()
                ? "1"
                : columns.stream().map(dialect::select).collect(joining(", ")))
            + " from "
            + dialect.table(TableName.parse(scan.table().reference()))
            + (where.isEmpty() ? "" : " where " + String.join(" and ", where));
    var row = new Row(fields, zone);
    long[] seen = {0};
    sessions.run(
        "read " + scan.table().reference(),
        session -> {
          engine.stream(
              session,
              sql,
              columns,
              row,
              () -> {
                int slice =
                    slicer == null
                        ? 0
                        : slicer.indexOf(
                            row.array(), row.start(sliceCell), row.start(sliceCell + 1));
                if (slice >= 0) {
                  consumer.accept(row, slice);
                }
                if (++seen[0] % REPORT_EVERY == 0) {
                  rowsRead.add(REPORT_EVERY);
                }
              });
          return true;
        });
    rowsRead.add(seen[0] % REPORT_EVERY);
  }

  /**
   * Where the slice column is read: among the compared ones if it is there in its own kind, else
   * after them.
   */
  private static int position(List<Scan.Field> fields, Scan.Field wanted) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).column().equals(wanted.column()) && fields.get(i).kind() == wanted.kind()) {
        return i;
      }
    }
    fields.add(wanted);
    return fields.size() - 1;
  }
}
