package dev.lockstep.platforms.tally;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.row.Row;
import dev.lockstep.platforms.scan.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some fields of the rows that a scan reads, taken together as one value. */
final class Key {
  private final List<Scan.Field> fields;
  private final int[] cells;
  private final Kind[] kinds;

  /** Adds to the fields that are read those that they lack. */
  Key(List<Scan.Field> fields, List<Scan.Field> read) {
    this.fields = fields;
    cells = fields.stream().mapToInt(field -> RowSource.position(read, field)).toArray();
    kinds = fields.stream().map(Scan.Field::kind).toArray(Kind[]::new);
  }

  static List<@Nullable String> show(List<Scan.Field> fields, List<Value> values, boolean hidden) {
    return IntStream.range(0, fields.size())
        .<@Nullable String>mapToObj(
            i -> hidden ? "[masked]" : values.get(i).show(fields.get(i).kind()))
        .toList();
  }

  int cell(int index) {
    return cells[index];
  }

  boolean hasNull(Row row) {
    for (int cell : cells) {
      if (row.array()[row.start(cell)] == Cells.NULL) {
        return true;
      }
    }
    return false;
  }

  /** A long value is abridged, and still differs from every other. */
  void write(Row row, ByteWriter out) {
    out.clear();
    for (int i = 0; i < cells.length; i++) {
      Cells.abridge(row.array(), row.start(cells[i]), row.start(cells[i] + 1), kinds[i], out);
    }
  }

  List<@Nullable String> show(ByteReader written, boolean hidden) {
    List<Value> values = new ArrayList<>();
    fields.forEach(field -> values.add(Cells.read(written, field.kind())));
    return show(fields, values, hidden);
  }
}
