package dev.lockstep.model.measure;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * Steps through chunks of row digests without making an object for each.
 *
 * <p>A digest is the key hash, the row hash, and two sized parts. The first, where a check has
 * tolerant columns, holds the hash of the other columns and the tolerant cells. The second is for
 * the collector's own use, and is empty on a topic.
 */
public final class DigestCursor {
  private final Iterator<byte[]> chunks;
  private final ByteReader in = new ByteReader();
  private int start;
  private long key;
  private long row;
  private int tolerantStart;
  private int tolerantEnd;
  private int privateStart;

  public DigestCursor(Iterator<byte[]> chunks) {
    this.chunks = chunks;
  }

  /**
   * By key hash; then by the exact columns and the size of the tolerant ones, so near rows meet.
   */
  public static int order(DigestCursor a, DigestCursor b) {
    if (a.key != b.key) {
      return Long.compareUnsigned(a.key, b.key);
    }
    if (a.row == b.row) {
      return 0;
    }
    if (a.exact() != b.exact()) {
      return Long.compare(a.exact(), b.exact());
    }
    List<Value> left = a.tolerant();
    List<Value> right = b.tolerant();
    for (int i = 0; i < left.size(); i++) {
      int order = Value.ORDER.compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Long.compare(a.row, b.row);
  }

  /**
   * Writes the first sized part, from the hash of the other columns and a run of tolerant cells.
   */
  public static void writeTolerant(ByteWriter out, long exact, byte[] cells, int from, int to) {
    if (from == to) {
      out.putCount(0);
      return;
    }
    out.putCount((long) Long.BYTES + to - from);
    out.putLong(exact);
    out.put(cells, from, to - from);
  }

  public boolean next() {
    while (!in.hasMore()) {
      if (!chunks.hasNext()) {
        return false;
      }
      in.at(chunks.next(), 0);
    }
    at(in.array(), in.position());
    return true;
  }

  /** Stands on the digest that starts there. */
  public DigestCursor at(byte[] bytes, int offset) {
    in.at(bytes, offset);
    start = offset;
    key = in.getLong();
    row = in.getLong();
    int tolerantSize = in.getSize();
    tolerantStart = in.position();
    in.skip(tolerantSize);
    tolerantEnd = in.position();
    int privateSize = in.getSize();
    privateStart = in.position();
    in.skip(privateSize);
    return this;
  }

  public long key() {
    return key;
  }

  public long row() {
    return row;
  }

  public RowId id() {
    return new RowId(key, row);
  }

  /** The hash of all but the tolerant columns. */
  public long exact() {
    return tolerantEnd == tolerantStart
        ? row
        : new ByteReader().at(in.array(), tolerantStart).getLong();
  }

  public List<Value> tolerant() {
    List<Value> values = new ArrayList<>();
    var cells = new ByteReader().at(in.array(), tolerantStart + Long.BYTES);
    while (cells.position() < tolerantEnd) {
      values.add(Cells.read(cells, Kind.NUMBER));
    }
    return values;
  }

  public byte[] privatePart() {
    return Arrays.copyOfRange(in.array(), privateStart, in.position());
  }

  public void copyWholeTo(ByteWriter out) {
    out.put(in.array(), start, in.position() - start);
  }

  /** Writes this digest without its private part. */
  public void copyTo(ByteWriter out) {
    out.put(in.array(), start, tolerantEnd - start);
    out.putCount(0);
  }
}
