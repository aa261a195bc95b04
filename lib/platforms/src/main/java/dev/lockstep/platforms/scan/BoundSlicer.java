package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.row.Row;
import java.util.List;

/** One slice, of the rows that keep some bounds. */
record BoundSlicer(List<Slice.Bound> bounds) implements Slicer {
  @Override
  public String condition(Dialect dialect) {
    return Dialect.balanced(
        "and",
        bounds.stream()
            .map(bound -> {
              String operand = dialect.operand(bound.column());
              return "("
                  + operand
                  + (bound.below() ? " < " : " >= ")
                  + dialect.literal(bound.column(), bound.value())
                  + (bound.orNull() ? " or " + operand + " is null)" : ")");
            })
            .toList());
  }

  @Override
  public String index(Dialect dialect, HashDialect sql) {
    return "0";
  }

  /** Only rows that are read without SQL have not met the condition yet. */
  @Override
  public List<Scan.Field> fields(Engine engine) {
    return engine instanceof Piecewise
        ? bounds.stream().map(bound -> ValueSlicer.field(bound.column(), engine)).toList()
        : List.of();
  }

  @Override
  public int indexOf(Row row, int[] cells) {
    for (int i = 0; i < cells.length; i++) {
      Slice.Bound bound = bounds.get(i);
      Value value = Cells.read(new ByteReader().at(row.array(), row.start(cells[i])), Kind.TEXT);
      if (value instanceof Value.Null
          ? !bound.orNull()
          : (Value.ORDER.compare(value, bound.value()) < 0) != bound.below()) {
        return -1;
      }
    }
    return 0;
  }
}
