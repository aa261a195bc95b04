package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Times;
import java.util.Optional;

/** Trino has times finer than Presto's, and other names for shifts. */
final class TrinoHashDialect extends PrestoHashDialect {
  private final TrinoDialect dialect = new TrinoDialect();

  @Override
  public PrestoDialect dialect() {
    return dialect;
  }

  @Override
  long ticksASecond() {
    return Times.MICROS_A_SECOND;
  }

  @Override
  String highHalf(String value) {
    return "bitwise_right_shift_arithmetic(" + value + ", 32)";
  }

  @Override
  public String topBits(String hash, int bits) {
    return "bitwise_right_shift(" + hash + ", " + (Long.SIZE - bits) + ")";
  }

  /** No function gives a time's microseconds, so they come from its text. */
  @Override
  public String micros(Column column) {
    if (TrinoDialect.precision(column) <= 3) {
      return super.micros(column);
    }
    String time = dialect.zoneless(column);
    return "(date_diff('second', %s, date_trunc('second', %s)) * 1000000 + cast(rpad(%s, 6, '0') as bigint))"
        .formatted(epoch(column), time, fraction(column));
  }

  @Override
  public String wholeMicros(Column column) {
    return oddTime(column).isEmpty()
        ? micros(column)
        : "case when length(rtrim(%s, '0')) <= 6 then %s end"
            .formatted(fraction(column), micros(column));
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return Optional.of(dialect.select(column)).filter(_ -> TrinoDialect.precision(column) > 6);
  }

  /** A double cannot hold a far time's last microsecond. */
  @Override
  String seconds(Column column) {
    return "date_diff('second', %s, date_trunc('second', %s))"
        .formatted(epoch(column), dialect.zoneless(column));
  }

  private String fraction(Column column) {
    return "substr("
        + asText(dialect.zoneless(column))
        + ", -"
        + TrinoDialect.precision(column)
        + ")";
  }
}
