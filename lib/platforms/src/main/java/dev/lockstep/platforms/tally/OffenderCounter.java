package dev.lockstep.platforms.tally;

import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.platforms.row.Row;
import dev.lockstep.platforms.scan.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the keys that repeat, or those that another table lacks. */
final class OffenderCounter implements Counter {
  private final class InSlice {
    final int pool = pools.open(this::take);
    final Commonest sample = new Commonest(Tally.OFFENDERS_SHOWN);
    long rows;
    long offending;

    void take(Census.Entry entry) {
      long more = referred < 0 ? entry.count() - 1 : entry.isIn(referred) ? 0 : entry.count();
      offending += more;
      if (more > 0 && sample.wants(entry.count())) {
        sample.add(key.show(entry.cells(), hidden), entry.count());
      }
    }
  }

  private final Key key;
  private final boolean hidden;
  private final Pools pools;
  private final List<InSlice> slices;

  /** The pool of the other table's keys, if there is one. */
  private int referred = -1;

  OffenderCounter(Key key, boolean hidden, int slices, Pools pools) {
    this.key = key;
    this.hidden = hidden;
    this.pools = pools;
    this.slices = Stream.generate(InSlice::new).limit(slices).toList();
  }

  /** Reads the other table. */
  OffenderCounter referringTo(RowSource other) {
    referred = pools.open(_ -> {});
    List<Scan.Field> fields = other.scan().fields();
    var its = new Key(fields, new ArrayList<>(fields));
    other.read(List.of(), List.of(), (row, _) -> pools.add(referred, row, its));
    return this;
  }

  @Override
  public void add(Row row, int slice) {
    if (referred < 0 || !key.hasNull(row)) {
      InSlice its = slices.get(slice);
      its.rows++;
      pools.add(its.pool, row, key);
    }
  }

  @Override
  public Tallied result(int slice) {
    InSlice its = slices.get(slice);
    return new Tallied.Offenders(its.rows, its.offending, its.sample.list());
  }
}
