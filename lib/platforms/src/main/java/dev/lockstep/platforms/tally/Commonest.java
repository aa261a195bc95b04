package dev.lockstep.platforms.tally;

import dev.lockstep.model.rule.Tallied;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Keeps the few values with the most rows. */
final class Commonest {
  private static final Comparator<Tallied.Counted> ORDER =
      Comparator.comparingLong(Tallied.Counted::rows)
          .reversed()
          .thenComparing(it -> it.values().toString());

  private final int most;
  private final PriorityQueue<Tallied.Counted> kept = new PriorityQueue<>(ORDER.reversed());

  Commonest(int most) {
    this.most = most;
  }

  /** Asked first, so that most values need not be spelled. */
  boolean wants(long rows) {
    return kept.size() < most || (most > 0 && rows > kept.element().rows());
  }

  void add(List<@Nullable String> values, long rows) {
    kept.add(new Tallied.Counted(values, rows));
    if (kept.size() > most) {
      kept.remove();
    }
  }

  List<Tallied.Counted> list() {
    return kept.stream().sorted(ORDER).toList();
  }
}
