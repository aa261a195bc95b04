package dev.lockstep.model.measure;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A fingerprint for each slice of a table, by its label. */
public final class SliceSums {
  public static final int MOST_SLICES = 100_000;

  /** The sums of the rows' hashes, without and with the tolerant columns. */
  public record Sums(long rows, long exact, long whole) {
    public static final Sums NONE = new Sums(0, 0, 0);
  }

  private final Map<String, Sums> sums = new TreeMap<>();

  public void add(String label, Sums more) {
    sums.merge(
        label, more, (a, b) -> new Sums(a.rows + b.rows, a.exact + b.exact, a.whole + b.whole));
    if (sums.size() > MOST_SLICES) {
      throw new Problem(
          "a full check can tell apart up to " + Words.number(MOST_SLICES) + " slices");
    }
  }

  public Set<String> labels() {
    return sums.keySet();
  }

  public Sums of(String label) {
    return sums.getOrDefault(label, Sums.NONE);
  }

  public byte[] encode() {
    var out = new ByteWriter();
    sums.forEach((label, slice) -> {
      out.putText(label);
      out.putCount(slice.rows);
      out.putLong(slice.exact);
      out.putLong(slice.whole);
    });
    return out.copy();
  }

  public static SliceSums decode(byte[] bytes) {
    var all = new SliceSums();
    for (var in = new ByteReader(bytes); in.hasMore(); ) {
      all.add(in.getText(), new Sums(in.getCount(), in.getLong(), in.getLong()));
    }
    return all;
  }
}
