package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one key and the same exact columns that their order has not paired. A known difference
 * can move a value far, and a mask scatters values, so here partners are looked up.
 */
final class Leftovers {
  private static final int MAX_PROBES = 1000;

  /** Each column may double the places to look in. */
  private static final int MOST_COLUMNS = 3;

  private final Leniency leniency;
  private final int firstTolerant;

  private final List<Integer> scattered;

  private final Both<List<Unpaired.Like>> rows = Both.of(side -> new ArrayList<>());
  private final List<Unpaired.Like> shared = new ArrayList<>();
  private boolean gaveUp;

  Leftovers(Leniency leniency, int firstTolerant) {
    this.leniency = leniency;
    this.firstTolerant = firstTolerant;
    scattered = leniency.scattered();
  }

  int size() {
    return rows.source().size() + rows.target().size() + shared.size();
  }

  void add(Side side, Unpaired.Like like) {
    rows.get(side).add(like);
  }

  /** A row that both sides have. Yet the target's may be what became of another source row. */
  void share(RowId id, List<Value> values) {
    if (!shared.isEmpty() && shared.getLast().id.equals(id)) {
      shared.getLast().count++;
    } else {
      shared.add(new Unpaired.Like(id, values));
    }
  }

  /** Pairs what it can, and forgets all. Returns whether it saw every candidate. */
  boolean settle(Consumer<Both<List<Value>>> paired, BiConsumer<Side, Unpaired.Like> left) {
    gaveUp = false;
    if (!rows.source().isEmpty() && !rows.target().isEmpty()) {
      List<Integer> columns = mostTelling();
      var targets = new Index(columns, rows.target());
      var between = new Index(columns, shared);
      for (Unpaired.Like source : rows.source()) {
        while (source.count > 0 && follow(source.values, targets, between, paired)) {
          source.count--;
        }
      }
    }
    for (Side side : Side.values()) {
      rows.get(side).stream().filter(it -> it.count > 0).forEach(it -> left.accept(side, it));
      rows.get(side).clear();
    }
    shared.clear();
    return !gaveUp;
  }

  private List<Integer> mostTelling() {
    Map<Integer, Long> spread = new HashMap<>();
    for (int column : scattered) {
      spread.put(
          column,
          rows.target().stream()
              .map(it -> marks(column, Side.TARGET, it.values))
              .distinct()
              .count());
    }
    return scattered.stream()
        .sorted(Comparator.comparingLong(column -> -spread.getOrDefault(column, 0L)))
        .limit(MOST_COLUMNS)
        .toList();
  }

  private List<Value> marks(int column, Side side, List<Value> values) {
    return leniency.marks(column, side, values.get(column - firstTolerant));
  }

  /** Such as 8:00 to 16:00, which both have, and that to 24:00, which only the target has. */
  private boolean follow(
      List<Value> start, Index targets, Index between, Consumer<Both<List<Value>>> paired) {
    List<Both<List<Value>>> steps = new ArrayList<>();
    for (List<Value> source = start; ; ) {
      List<Value> end = targets.take(source);
      List<Value> next = end != null ? end : between.take(source);
      if (next == null) {
        return false;
      }
      steps.add(new Both<>(source, next));
      if (end != null) {
        steps.forEach(paired);
        return true;
      }
      source = next;
    }
  }

  /** Rows of the target, by their marks. */
  private final class Index {
    private final List<Integer> columns;
    private final Map<Long, Deque<Unpaired.Like>> marked = new HashMap<>();

    Index(List<Integer> columns, List<Unpaired.Like> likes) {
      this.columns = columns;
      for (Unpaired.Like like : likes) {
        places(Side.TARGET, like.values)
            .forEach(mark -> marked.computeIfAbsent(mark, _ -> new ArrayDeque<>()).add(like));
      }
    }

    @Nullable List<Value> take(List<Value> source) {
      for (Long mark : places(Side.SOURCE, source)) {
        Iterator<Unpaired.Like> candidates =
            marked.getOrDefault(mark, new ArrayDeque<>(0)).iterator();
        for (int probes = 0; candidates.hasNext() && probes < MAX_PROBES; probes++) {
          Unpaired.Like like = candidates.next();
          if (like.count == 0) {
            candidates.remove();
          } else if (!like.values.equals(source) && near(source, like.values)) {
            like.count--;
            return like.values;
          }
        }
        gaveUp |= candidates.hasNext();
      }
      return null;
    }

    /** A hash of each way to take one mark from each column. */
    private List<Long> places(Side side, List<Value> values) {
      List<Long> places = List.of(0L);
      for (int column : columns) {
        List<Value> marks = marks(column, side, values);
        places =
            places.stream()
                .flatMap(place -> marks.stream().map(mark -> place * 1_000_003 + mark.hashCode()))
                .toList();
      }
      return places;
    }

    private boolean near(List<Value> source, List<Value> target) {
      return IntStream.range(0, source.size())
          .allMatch(i -> leniency.holds(firstTolerant + i, source.get(i), target.get(i)));
    }
  }
}
