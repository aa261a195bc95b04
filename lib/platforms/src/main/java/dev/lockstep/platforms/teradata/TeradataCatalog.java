package dev.lockstep.platforms.teradata;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A Teradata database is what others call a schema, and its names ignore case. */
final class TeradataCatalog implements Catalog {
  private static final Set<Integer> NO_SUCH_TABLE_OR_DATABASE = Set.of(3807, 3802);

  /** Tables with and without a primary index, queues, and views. */
  private static final String READABLE = " and TableKind in ('T', 'O', 'Q', 'V')";

  private final TeradataDialect dialect = new TeradataDialect();

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    for (TableName found :
        tables(session, name.qualifier(), " and " + dialect.named("TableName", name.name()))) {
      try {
        // The dictionary has no types for a view's columns, and HELP has them for both.
        List<Column> columns = help(session, dialect.table(found) + ".*");
        return Optional.of(new Table(found, columns, key(session, found)));
      } catch (SQLException e) {
        // Dropped just now; but a view whose table is missing has the same error, and is a fault.
        if (!NO_SUCH_TABLE_OR_DATABASE.contains(e.getErrorCode())
            || list(session, found.qualifier()).contains(found)) {
          throw e;
        }
      }
    }
    return Optional.empty();
  }

  /** The driver's metadata would not tell LATIN from UNICODE. */
  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    return help(session, "dt.* from (" + query + ") as dt").get(0).named(name);
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    return tables(session, qualifier, "");
  }

  /** Not from TablesVX, which would leave out of a pattern the tables that cannot be read. */
  private List<TableName> tables(Session session, List<String> qualifier, String condition)
      throws SQLException {
    if (qualifier.size() > 1) {
      throw new SQLException("write the table as database.table");
    }
    String database =
        qualifier.isEmpty() ? session.first("select database").orElseThrow() : qualifier.get(0);
    List<TableName> tables = new ArrayList<>();
    session.query(
        dialect.query(
            "select DatabaseName, TableName from DBC.TablesV where "
                + dialect.named("DatabaseName", database)
                + READABLE
                + condition),
        row ->
            tables.add(
                TableName.of(row.getString(1).stripTrailing(), row.getString(2).stripTrailing())));
    return tables;
  }

  /** Its "Column Name" would be cut to 30 characters. */
  private static List<Column> help(Session session, String subject) throws SQLException {
    List<Column> columns = new ArrayList<>();
    session.query(
        "help column " + subject,
        row ->
            columns.add(
                new TeradataTypes.Help(
                        row.getString("Column Dictionary Name").stripTrailing(),
                        requireNonNullElse(row.getString("Type"), "").strip(),
                        row.getLong("Max Length"),
                        row.getInt("Decimal Total Digits"),
                        row.getInt("Decimal Fractional Digits"),
                        row.getInt("Char Type"))
                    .column()));
    return columns;
  }

  /**
   * The primary key, or else the primary index if it is unique. A temporal constraint holds only
   * for each moment, so it is no key.
   */
  private List<String> key(Session session, TableName table) throws SQLException {
    List<String> primaryKey = new ArrayList<>();
    List<String> primaryIndex = new ArrayList<>();
    session.query(
        dialect.query(
            "select IndexType, ColumnName from DBC.IndicesV where "
                + dialect.named("DatabaseName", table.qualifier().get(0))
                + " and "
                + dialect.named("TableName", table.name())
                + " and UniqueFlag = 'Y' and (IndexType = 'K' or IndexNumber = 1)"
                + " and VTConstraintType is null and TTConstraintType is null"
                + " order by ColumnPosition"),
        row ->
            (row.getString(1).strip().equals("K") ? primaryKey : primaryIndex)
                .add(row.getString(2).stripTrailing()));
    return primaryKey.isEmpty() ? primaryIndex : primaryKey;
  }
}
