package dev.lockstep.platforms.repair;

import dev.lockstep.model.Both;
import dev.lockstep.model.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** How a script takes rows out of the target, and changes those that it can. */
sealed interface Removal permits RowByRow, PartitionByPartition {
  /**
   * Takes out every row with this row's key. It is called for each of them, with the first marked.
   */
  void remove(List<Value> row, boolean first) throws IOException;

  /** Returns false if the row has to be removed and inserted instead. */
  boolean update(Both<List<Value>> row) throws IOException;

  void writeTo(Writer script) throws IOException;
}
