package dev.lockstep.platforms.row;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import java.time.ZoneId;
import java.util.List;

/** The canonical cells of the row being read. One instance serves a whole scan. */
public final class Row {
  private final ByteWriter bytes = new ByteWriter();
  private final int[] starts;
  private final CellWriter[] writers;

  public Row(List<Scan.Field> fields, ZoneId zone) {
    starts = new int[fields.size() + 1];
    writers =
        fields.stream().map(field -> new CellWriter(field, zone, bytes)).toArray(CellWriter[]::new);
  }

  /** The writer for a cell. A reader asks for each in turn, from 0, and writes one value. */
  public CellWriter cell(int index) {
    if (index == 0) {
      bytes.clear();
    }
    starts[index] = bytes.size();
    return writers[index];
  }

  public byte[] array() {
    return bytes.array();
  }

  /** Where a cell starts; for the index after the last, where the row ends. */
  public int start(int index) {
    return index == writers.length ? bytes.size() : starts[index];
  }
}
