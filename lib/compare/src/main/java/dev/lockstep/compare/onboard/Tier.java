package dev.lockstep.compare.onboard;

import dev.lockstep.model.Names;

/** By size. The small go first, so that most verdicts come early in a night. */
public enum Tier {
  SMALL(10),
  MEDIUM(0),
  LARGE(-10);

  public final int priority;

  Tier(int priority) {
    this.priority = priority;
  }

  static Tier of(long rows) {
    return rows < 1_000_000 ? SMALL : rows < 100_000_000 ? MEDIUM : LARGE;
  }

  public String label() {
    return Names.fold(name());
  }
}
