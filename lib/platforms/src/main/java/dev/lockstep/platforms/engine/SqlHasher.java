package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Scan;
import java.util.List;

/** Writes the expressions for one {@link Hash}. Each is a signed 64-bit integer. */
public interface SqlHasher {
  /** The hash of these cells of a row. It is never NULL, unless the engine fails to compute it. */
  String of(List<Scan.Field> fields);

  /** The hash of one text or binary value, for the column's checksum; NULL for NULL. */
  String ofValue(Scan.Field field);
}
