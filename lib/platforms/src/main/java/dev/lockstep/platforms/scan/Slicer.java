package dev.lockstep.platforms.scan;

import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.Slicing;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.row.Row;
import java.time.ZoneId;
import java.util.List;

/** Selects the rows of some slices, and tells which slice each belongs to. */
sealed interface Slicer permits ValueSlicer, BoundSlicer {
  /** The slices must all be of one sort, and one that is within bounds must be alone. */
  static Slicer of(Slicing slicing, List<Slice> slices) {
    return slices.getFirst() instanceof Slice.Within(List<Slice.Bound> bounds)
        ? new BoundSlicer(bounds)
        : new ValueSlicer(slicing.column(), slices, ZoneId.of(slicing.zone()));
  }

  String condition(Dialect dialect);

  /**
   * The position of a row's slice in SQL, or NULL; for the rows that meet the {@link #condition}.
   */
  String index(Dialect dialect, HashDialect sql);

  /** What must be read of each row to tell its slice. */
  List<Scan.Field> fields(Engine engine);

  /** The position of the slice of a row that has those in these cells, or -1. */
  int indexOf(Row row, int[] cells);
}
