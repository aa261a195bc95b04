package dev.lockstep.platforms.engine;

import dev.lockstep.model.measure.Cost;
import java.util.concurrent.atomic.LongAdder;

/** What one job's queries have cost so far. Any thread may add to it. */
public final class Meter {
  private final LongAdder platformRows;
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final LongAdder cpuMillis = new LongAdder();
  private volatile boolean hasCpu;

  Meter(LongAdder platformRows) {
    this.platformRows = platformRows;
  }

  public void addRows(long count) {
    rows.add(count);
    platformRows.add(count);
  }

  void addNanos(long time) {
    nanos.add(time);
  }

  void addCpu(long millis) {
    cpuMillis.add(millis);
    hasCpu = true;
  }

  public Cost cost() {
    return new Cost(
        Math.ceilDiv(nanos.sum(), 1_000_000), rows.sum(), hasCpu ? cpuMillis.sum() : null);
  }
}
