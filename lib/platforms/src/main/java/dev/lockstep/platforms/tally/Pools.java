package dev.lockstep.platforms.tally;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.platforms.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One {@link Census} for all that a scan counts by value, so that its memory does not grow with the
 * columns.
 */
final class Pools implements AutoCloseable {
  private final Census census = new Census();
  private final List<Consumer<Census.Entry>> owners = new ArrayList<>();
  private final ByteWriter cells = new ByteWriter();

  /** Returns the pool's number. Its owner gets each of its values when the scan has ended. */
  int open(Consumer<Census.Entry> owner) {
    owners.add(owner);
    return owners.size() - 1;
  }

  void add(int pool, Row row, Key key) {
    key.write(row, cells);
    census.add(pool, cells.array(), 0, cells.size());
  }

  void deliver() {
    census.each((pool, entry) -> owners.get(pool).accept(entry));
  }

  @Override
  public void close() {
    census.close();
  }
}
