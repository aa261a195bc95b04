package dev.lockstep.platforms.scan;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.digest.Chunks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Answers {@link Look.Having}. */
final class RowsHaving {
  private RowsHaving() {}

  /**
   * The answer only helps to explain, so it is empty where it would take reading every row, or
   * fails.
   */
  static Chunks find(RowSource source, List<Slice> slice, Look.Having look) {
    var answer = new ByteWriter();
    List<String> conditions = Locator.conditions(source, look.conditions());
    Map<Integer, Set<Value>> wanted =
        look.conditions().stream()
            .filter(condition -> !source.scan().masked().contains(condition.column()))
            .collect(Collectors.toMap(Among::column, Among::values));
    if (conditions.isEmpty()) {
      return Chunks.of(answer.copy());
    }
    var in = new ByteReader();
    int[] found = {0};
    try {
      new HashedRows(source, slice)
          .read(
              Scope.ALL,
              conditions,
              table -> "",
              (key, hash, row) -> {
                if (found[0] < Look.Having.MOST_ROWS
                    && wanted.entrySet().stream()
                        .allMatch(it ->
                            it.getValue()
                                .contains(
                                    Cells.read(
                                        in.at(row.array(), row.start(it.getKey())), Kind.TEXT)))) {
                  found[0]++;
                  answer.putLong(hash);
                  source.mask().show(row, key, true, answer);
                }
              });
    } catch (Problem e) {
      // One side's value may be none that the other's column can be asked for.
      if (e.passing()) {
        throw e;
      }
    }
    return Chunks.of(answer.copy());
  }
}
