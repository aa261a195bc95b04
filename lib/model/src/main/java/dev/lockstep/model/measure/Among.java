package dev.lockstep.model.measure;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/** The condition that a column, by its position in the scan, has one of these values. */
public record Among(int column, Bytes cells) {
  public static Among of(int column, Collection<Value> values) {
    var out = new ByteWriter();
    values.stream().distinct().forEach(value -> Cells.write(value, out));
    return new Among(column, new Bytes(out.copy()));
  }

  public Set<Value> values() {
    Set<Value> values = new TreeSet<>(Value.ORDER);
    for (var in = new ByteReader(cells.array()); in.hasMore(); ) {
      values.add(Cells.read(in, Kind.TEXT));
    }
    return values;
  }
}
