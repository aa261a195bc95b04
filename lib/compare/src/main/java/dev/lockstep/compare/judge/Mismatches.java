package dev.lockstep.compare.judge;

import dev.lockstep.model.Side;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Equality;

/** Hears of every row that has no equal on the other side, where a verdict keeps only a sample. */
public interface Mismatches {
  Mismatches UNHEARD =
      new Mismatches() {
        @Override
        public void restart(Equality equality) {}

        @Override
        public void add(Side side, RowId row, long count) {}
      };

  /** The rows are paired anew, under this equality, and those told so far no longer count. */
  void restart(Equality equality);

  void add(Side side, RowId row, long count);
}
