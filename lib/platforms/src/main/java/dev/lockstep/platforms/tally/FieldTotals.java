package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.row.Row;
import dev.lockstep.platforms.scan.ColumnTotals;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up what is asked of one column in one group, from its canonical cells. */
final class FieldTotals {
  private final Tally.Asked asked;
  private final Key key;
  private final Pools pools;
  private final int pool;
  private final boolean typed;
  private final boolean lengths;
  private final @Nullable ColumnTotals numbers;
  private final ByteReader in = new ByteReader();
  private final Commonest commonest;
  private long present;
  private long regular;
  private long distinct;
  private long zeros;
  private long negatives;
  private double magnitude;
  private long length;
  private int minLength = Integer.MAX_VALUE;
  private int maxLength;
  private Value.Moment first = new Value.Moment(Long.MAX_VALUE, 0);
  private Value.Moment last = new Value.Moment(Long.MIN_VALUE, 0);
  private @Nullable Histogram histogram;

  FieldTotals(Tally.Asked asked, Key key, Pools pools) {
    this.asked = asked;
    this.key = key;
    this.pools = pools;
    Kind kind = asked.field().kind();
    typed = kind.numeric() || kind.temporal();
    lengths = asked.stats().stream().anyMatch(stat -> stat.compareTo(Stat.LENGTH) >= 0);
    numbers =
        kind.numeric() && !Collections.disjoint(asked.stats(), EnumSet.range(Stat.SUM, Stat.MAX))
            ? new ColumnTotals(asked.field())
            : null;
    commonest = new Commonest(asked.frequent());
    pool =
        asked.stats().contains(Stat.DISTINCT) || asked.frequent() > 0 ? pools.open(this::take) : -1;
  }

  void add(Row row) {
    int cell = key.cell(0);
    int tag = in.at(row.array(), row.start(cell)).getByte();
    if (tag == Cells.NULL) {
      return;
    }
    present++;
    switch (tag) {
      case Cells.SMALL -> {
        in.skip(1);
        sign(Long.signum(in.getLong()));
      }
      case Cells.BIG -> sign(new BigDecimal(in.getText()).signum());
      case Cells.REAL -> real(Double.longBitsToDouble(in.getLong()));
      case Cells.MOMENT -> moment(in.getLong(), in.getInt());
      default -> text(row.array());
    }
    if (numbers != null) {
      numbers.add(row, cell, null);
    }
    if (pool >= 0) {
      pools.add(pool, row, key);
    }
  }

  Tallied.Totals totals() {
    return new Tallied.Totals(
        stats(), commonest.list(), histogram == null ? List.of() : histogram.bins());
  }

  private void sign(int sign) {
    regular++;
    zeros += sign == 0 ? 1 : 0;
    negatives += sign < 0 ? 1 : 0;
  }

  private void real(double number) {
    if (Double.isFinite(number)) {
      sign((int) Math.signum(number));
      magnitude = Math.min(Double.MAX_VALUE, magnitude + Math.abs(number));
    }
  }

  private void moment(long second, int micro) {
    regular++;
    if (second < first.second() || (second == first.second() && micro < first.micro())) {
      first = new Value.Moment(second, micro);
    }
    if (second > last.second() || (second == last.second() && micro > last.micro())) {
      last = new Value.Moment(second, micro);
    }
  }

  private void text(byte[] bytes) {
    regular += typed ? 0 : 1;
    if (lengths) {
      int size = in.getSize();
      int characters = 0;
      for (int i = in.position(), end = i + size; i < end; i++) {
        characters += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
      }
      length += characters;
      minLength = Math.min(minLength, characters);
      maxLength = Math.max(maxLength, characters);
    }
  }

  /** One of the column's values, when all rows have been seen. */
  private void take(Census.Entry entry) {
    BigDecimal number =
        !typed
            ? null
            : switch (Cells.read(entry.cells(), Kind.TEXT)) {
              case Value.Moment moment -> Times.seconds(moment);
              case Value other -> Tolerance.written(other);
            };
    distinct += !typed || number != null ? 1 : 0;
    if (commonest.wants(entry.count())) {
      commonest.add(key.show(entry.cells(), false), entry.count());
    }
    if (number != null && asked.frequent() > 0 && asked.stats().contains(Stat.MIN)) {
      histogram = histogram != null ? histogram : new Histogram(stats(), asked.field().kind());
      histogram.add(number, entry.count());
    }
  }

  private Map<Stat, BigDecimal> stats() {
    ColumnMetrics totals = numbers == null ? null : numbers.metrics();
    Map<Stat, BigDecimal> stats = new EnumMap<>(Stat.class);
    for (Stat stat : asked.stats()) {
      if (regular > 0 || stat.compareTo(Stat.SUM) < 0) {
        stats.put(
            stat,
            switch (stat) {
              case PRESENT -> BigDecimal.valueOf(present);
              case REGULAR -> BigDecimal.valueOf(regular);
              case DISTINCT -> BigDecimal.valueOf(distinct);
              case ZEROS -> BigDecimal.valueOf(zeros);
              case NEGATIVES -> BigDecimal.valueOf(negatives);
              case SUM -> Numbers.canonical(requireNonNull(totals).sum());
              case MAGNITUDE -> Numbers.shortest(magnitude);
              case MIN -> totals == null ? Times.seconds(first) : requireNonNull(totals.min());
              case MAX -> totals == null ? Times.seconds(last) : requireNonNull(totals.max());
              case LENGTH -> BigDecimal.valueOf(length);
              case MIN_LENGTH -> BigDecimal.valueOf(minLength);
              case MAX_LENGTH -> BigDecimal.valueOf(maxLength);
            });
      }
    }
    return stats;
  }
}
