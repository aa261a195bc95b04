package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import java.nio.charset.Charset;

final class TeradataDialect implements Dialect {
  /** A read lock would hold up the loads. On a scan, the lock widens to the table. */
  @Override
  public String query(String select) {
    return "locking row for access " + select;
  }

  @Override
  public String fromOneRow() {
    return " from (select 1 as one) one_row";
  }

  /** Times travel as microseconds, since the driver would pass them through the JVM's zone. */
  @Override
  public String select(Column column) {
    if (Kind.of(column.family()).temporal()) {
      return integer(TeradataTimes.micros(column));
    }
    if (column.family() == Family.OTHER) {
      return TeradataTimes.spanAsText(column);
    }
    return column.holdsText() ? new TeradataText(column).toSend() : operand(column);
  }

  /** A literal with no zone would be read in the session's. */
  @Override
  public String literal(Column column, Value value) {
    if (value instanceof Value.Moment moment && column.family() == Family.INSTANT) {
      return "timestamp '" + Times.show(moment, Kind.TIMESTAMP) + "+00:00'";
    }
    return value instanceof Value.Text text && column.charset() != null
        ? TeradataText.latinLiteral(text.text().getBytes(Charset.forName(column.encoding())))
        : Dialect.super.literal(column, value);
  }

  /** Whether a column of the dictionary has this name. In ANSI mode, a bare literal heeds case. */
  String named(String column, String name) {
    return column + " = " + string(name) + " (not casespecific)";
  }

  private static String integer(String number) {
    return "cast(" + number + " as bigint)";
  }
}
