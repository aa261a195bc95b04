package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Scan;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes the expressions for one {@link Hash}. */
public interface SqlHasher {
  /**
   * The hash of these cells of a row, a signed 64-bit integer. It is never NULL, unless the engine
   * fails to compute it.
   *
   * @param beneath makes an expression a column of a subquery, and gives its name. If it is used at
   *     all, the table's columns can be read only through it.
   */
  String of(List<Scan.Field> fields, UnaryOperator<String> beneath);

  /** The aggregate that sums the hashes of a text or binary column's values. */
  String checksum(Scan.Field field);
}
