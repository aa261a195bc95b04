package dev.lockstep.platforms.scan;

import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.pushdown.SqlRowText;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;

/** Has the platform count the rows whose key an earlier row has. Only the key is read. */
final class SqlRepeats {
  private SqlRepeats() {}

  /** Sets the count of each slice that has any. */
  static void count(RowSource source, HashedTable table, Session session, long[] repeats)
      throws SQLException {
    if (anyIn(table, session, table.key, List.of(), new long[repeats.length])) {
      // Among billions of keys, two may share a hash; so the keys themselves are counted.
      List<Scan.Field> key = table.fieldsUpTo(Role.KEY);
      anyIn(table, session, new SqlRowText(source.engine(), source.zone()).text(key), key, repeats);
    }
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
