package dev.lockstep.platforms.scan;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.digest.Chunks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Steps through one side of {@link DifferingRows}, in the order of the keys' hashes. */
public final class RowCursor implements AutoCloseable {
  /** Sorted digests, standing on the first that has not been passed. */
  private static final class Walk {
    final Chunks chunks;
    final DigestCursor digest;
    boolean more;

    Walk(Chunks chunks) {
      this.chunks = chunks;
      digest = new DigestCursor(chunks);
      step();
    }

    void step() {
      more = digest.next();
    }
  }

  private final Scan scan;
  private final Walk rows;
  private final Walk unmatched;
  private final Walk keys;
  private boolean differs;

  RowCursor(Scan scan, Chunks rows, Chunks unmatched, Chunks keys) {
    this.scan = scan;
    this.rows = new Walk(rows);
    this.unmatched = new Walk(unmatched);
    this.keys = new Walk(keys);
    arrive();
  }

  public boolean hasRow() {
    return rows.more;
  }

  public long key() {
    return rows.digest.key();
  }

  /**
   * If not, the row has an equal on the other side, and only shares its key with one that differs.
   */
  public boolean differs() {
    return differs;
  }

  /** Takes the row, and goes on to the next. */
  public List<Value> take() {
    var in = new ByteReader(rows.digest.privatePart());
    List<Value> values = new ArrayList<>();
    scan.fields().forEach(field -> values.add(Cells.read(in, field.kind())));
    rows.step();
    arrive();
    return values;
  }

  /**
   * Negative if this row's key comes first, and 0 if the two have one key. One of them must have a
   * row.
   */
  public int compareKey(RowCursor other) {
    return !other.hasRow() ? -1 : !hasRow() ? 1 : Long.compareUnsigned(key(), other.key());
  }

  @Override
  public void close() {
    Stream.of(rows, unmatched, keys).forEach(walk -> walk.chunks.close());
  }

  private void arrive() {
    for (; rows.more; rows.step()) {
      while (keys.more && Long.compareUnsigned(keys.digest.key(), key()) < 0) {
        keys.step();
      }
      if (keys.more && keys.digest.key() == key()) {
        break;
      }
    }
    int order =
        !unmatched.more ? 1 : !rows.more ? -1 : DigestCursor.order(unmatched.digest, rows.digest);
    if (order < 0) {
      throw new Problem(scan.table().reference() + " changed before its differing rows were read");
    }
    differs = order == 0;
    if (differs) {
      unmatched.step();
    }
  }
}
