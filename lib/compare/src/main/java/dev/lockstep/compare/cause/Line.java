package dev.lockstep.compare.cause;

import dev.lockstep.model.value.Value;
import java.util.List;

/** One side's row, as it was examined. Two identical rows are two lines. */
final class Line {
  final List<Value> values;

  /** Whether causes account for all in which it differs. */
  boolean explained;

  Line(List<Value> values) {
    this.values = values;
  }

  Value get(int column) {
    return values.get(column);
  }

  List<Value> get(List<Integer> columns) {
    return columns.stream().map(values::get).toList();
  }

  static List<Line> of(List<List<Value>> rows) {
    return rows.stream().map(Line::new).toList();
  }
}
