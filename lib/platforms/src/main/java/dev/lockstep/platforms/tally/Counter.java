package dev.lockstep.platforms.tally;

import dev.lockstep.model.rule.Tallied;
import dev.lockstep.platforms.row.Row;

/** Takes one tally of streamed rows. */
sealed interface Counter permits GroupCounter, OffenderCounter {
  void add(Row row, int slice);

  /** When the {@link Pools} have delivered. */
  Tallied result(int slice);
}
