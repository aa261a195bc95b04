package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * Times, periods and intervals in SQL. None is cast to text by its column's FORMAT, which may drop
 * the century or the seconds.
 */
final class TeradataTimes {
  private static final Dialect DIALECT = new TeradataDialect();
  private static final String IN_UTC = " at time zone interval '00:00' hour to minute";

  private TeradataTimes() {}

  /**
   * Since 1970, or since midnight. A zoneless time is stored in UTC but shown in the session's
   * zone, and is taken as it is shown.
   *
   * <p>The result has 38 digits. A literal beyond 32 bits is a short DECIMAL, and arithmetic
   * between that and a BIGINT overflows at 15 digits.
   */
  static String micros(Column column) {
    String name = DIALECT.operand(column);
    String zone = TeradataTypes.isZoned(column) ? IN_UTC : "";
    List<String> terms = new ArrayList<>();
    if (column.family() != Family.TIME) {
      String day = column.family() == Family.DATE ? name : "cast(" + name + " as date" + zone + ")";
      terms.add("cast(" + day + " - date '1970-01-01' as bigint) * 86400 * 1000000");
    }
    if (column.family() != Family.DATE) {
      terms.add(
          ("cast(extract(hour from %1$s) * 60 + extract(minute from %1$s) as bigint) * 60000000"
                  + " + cast(extract(second from %1$s) * 1000000 as bigint)")
              .formatted(zone.isEmpty() ? name : "(" + name + zone + ")"));
    }
    return "cast(" + String.join(" + ", terms) + " as decimal(38,0))";
  }

  /** A period or an interval as Teradata writes it. An interval has no FORMAT. */
  static String spanAsText(Column column) {
    String name = DIALECT.operand(column);
    if (column.type().startsWith("interval")) {
      return "trim(cast(" + name + " as varchar(30)))";
    }
    return ("cast('(''' || to_char(begin(%1$s), '%2$s') || ''', ''' || to_char(end(%1$s), '%2$s')"
            + " || ''')' as varchar(60))")
        .formatted(
            name, column.type().endsWith("date") ? "YYYY-MM-DD" : "YYYY-MM-DD HH24:MI:SS.FF6");
  }
}
