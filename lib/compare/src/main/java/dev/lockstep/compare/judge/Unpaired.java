package dev.lockstep.compare.judge;

import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows that wait for a partner within tolerance, sorted by their tolerant values. They
 * all have the same key and exact columns, so rows with equal values are one entry with a count.
 */
final class Unpaired {
  /**
   * A search gives up after so many places, which only wide tolerances on several columns reach.
   */
  private static final int MAX_PROBES = 1000;

  /** Identical rows. */
  static final class Like {
    final RowId id;
    final List<Value> values;
    long count = 1;

    Like(RowId id, List<Value> values) {
      this.id = id;
      this.values = values;
    }
  }

  /** Whether a waiting row's value in a column is near that of the row which seeks a partner. */
  interface Nearness {
    boolean holds(int column, Value waiting);
  }

  /** A row's values; or, with a bias, the place before or after all that start with them. */
  private record Place(List<Value> values, int bias) {}

  private final NavigableMap<Place, Like> rows = new TreeMap<>(Unpaired::compare);
  private int probes;

  int size() {
    return rows.size();
  }

  Like first() {
    return rows.firstEntry().getValue();
  }

  void add(RowId id, List<Value> values) {
    Like same = rows.putIfAbsent(new Place(values, 0), new Like(id, values));
    if (same != null) {
      same.count++;
    }
  }

  Like removeFirst() {
    return rows.pollFirstEntry().getValue();
  }

  void removeOne(Like like) {
    if (--like.count == 0) {
      rows.remove(new Place(like.values, 0));
    }
  }

  /** Whether the last search ended before it had seen every candidate. */
  boolean gaveUp() {
    return probes > MAX_PROBES;
  }

  /** A partner. In the first column the lowest is tried first, since no later row could use it. */
  @Nullable Like find(List<Value> values, Nearness near) {
    probes = 0;
    return rows.isEmpty() ? null : walk(rows.firstEntry(), true, List.of(), values, near);
  }

  /** Tries each distinct value of the column after the prefix, for as long as they are near. */
  private @Nullable Like walk(
      Map.@Nullable Entry<Place, Like> start,
      boolean upward,
      List<Value> prefix,
      List<Value> values,
      Nearness near) {
    int column = prefix.size();
    for (var entry = start; entry != null && ++probes <= MAX_PROBES; ) {
      Like like = entry.getValue();
      if (!like.values.subList(0, column).equals(prefix)
          || !near.holds(column, like.values.get(column))) {
        break;
      }
      int far = column + 1;
      while (far < values.size() && near.holds(far, like.values.get(far))) {
        far++;
      }
      if (far == values.size()) {
        return like;
      }
      List<Value> longer = like.values.subList(0, column + 1);
      var around =
          new Place(Stream.concat(longer.stream(), Stream.of(values.get(column + 1))).toList(), 1);
      Like found = walk(rows.lowerEntry(around), false, longer, values, near);
      found = found != null ? found : walk(rows.higherEntry(around), true, longer, values, near);
      if (found != null) {
        return found;
      }
      entry =
          upward ? rows.higherEntry(new Place(longer, 1)) : rows.lowerEntry(new Place(longer, -1));
    }
    return null;
  }

  private static int compare(Place a, Place b) {
    for (int i = 0; i < Math.min(a.values().size(), b.values().size()); i++) {
      int order = Value.ORDER.compare(a.values().get(i), b.values().get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.bias(), b.bias());
  }
}
