package dev.lockstep.platforms.scan;

import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.pushdown.SqlRowText;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Has the platform count the rows whose key an earlier row has. Only the key is read. */
final class SqlRepeats {
  private SqlRepeats() {}

  /** Sets the count of each slice that has any. */
  static void count(RowSource source, HashedTable table, Session session, long[] repeats)
      throws SQLException {
    List<Scan.Field> key = table.fieldsUpTo(Role.KEY);
    Optional<String> byBits = carries(table, key);
    // Among billions of keys, two may share a hash; so the keys themselves are then counted.
    if (byBits.isPresent()
        ? session.first(byBits.get()).isPresent()
        : anyIn(table, session, table.key, List.of(), new long[repeats.length])) {
      anyIn(
          table,
          session,
          new SqlRowText(source.engine(), source.zone(), "").text(key),
          key,
          repeats);
    }
  }

  /**
   * For a key of one integer, a query that has a row if a key repeats. Such keys mostly lie close
   * together, so that to group them by 32 leaves few groups for the workers to exchange.
   */
  private static Optional<String> carries(HashedTable table, List<Scan.Field> key) {
    if (key.size() != 1 || !key.get(0).column().scaleInALong().equals(Optional.of(0))) {
      return Optional.empty();
    }
    HashDialect sql = table.sql;
    String number = sql.integer(sql.dialect().quote(key.get(0).column().name()));
    return sql.distinctLowBits(number)
        .map(bits ->
            "select 1"
                + table.from(Scope.ALL, key, List.of())
                + table.groupedBy(sql.topBits(number, Long.SIZE - 5))
                + " having count(*) > coalesce("
                + bits
                + ", 1) limit 1");
  }

  private static boolean anyIn(
      HashedTable table, Session session, String key, List<Scan.Field> columns, long[] repeats)
      throws SQLException {
    session.query(
        table
            .sql
            .dialect()
            .query(table.sql.repeats(table.slice, key, table.from(Scope.ALL, columns, List.of()))),
        row -> repeats[row.getInt(1)] = row.getLong(2));
    return LongStream.of(repeats).anyMatch(count -> count > 0);
  }
}
