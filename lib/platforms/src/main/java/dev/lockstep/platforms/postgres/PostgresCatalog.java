package dev.lockstep.platforms.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Asks only what PostgreSQL 9.2 can answer, since GaussDB and Greenplum 6 began as old versions.
 */
class PostgresCatalog implements Catalog {
  /** A parent's key does not hold across inheriting tables. */
  static final String UNINHERITED = "not (c.relkind = 'r' and c.relhassubclass)";

  private static final String RELATIONS =
      """
       from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where c.relkind in ('r', 'p', 'v', 'm', 'f') and \
      """;

  /** A domain is read as its base type. */
  private static final String COLUMNS =
      """
      with recursive a(attrelid, attnum, attname, atttypid, atttypmod) as (
        select attrelid, attnum, attname, atttypid, atttypmod from pg_catalog.pg_attribute
        where attrelid = (select c.oid %s) and attnum > 0 and not attisdropped
        union all
        select attrelid, attnum, attname, t.typbasetype, t.typtypmod
        from a join pg_catalog.pg_type t on t.oid = a.atttypid and t.typtype = 'd')
      select n.nspname, c.relname, a.attname, format_type(a.atttypid, a.atttypmod), t.typcategory,
        a.attnum, (select array_to_string(k.conkey, ',') from pg_catalog.pg_constraint k
                   where k.conrelid = c.oid and k.contype = 'p' and (%s))
      from a
      join pg_catalog.pg_type t on t.oid = a.atttypid and t.typtype <> 'd'
      join pg_catalog.pg_class c on c.oid = a.attrelid
      join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      order by a.attnum\
      """;

  private final Dialect dialect = new PostgresDialect();
  private final String keyHolds;
  private final String isPartition;

  PostgresCatalog() {
    this(UNINHERITED, "c.relispartition");
  }

  /** Both are conditions on the table c; the first is also on its constraint k. */
  PostgresCatalog(String keyHolds, String isPartition) {
    this.keyHolds = keyHolds;
    this.isPartition = isPartition;
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    try (PreparedStatement query =
        about(session, name, table -> COLUMNS.formatted(table, keyHolds))) {
      ResultSet row = query.executeQuery();
      TableName found = name;
      List<Column> columns = new ArrayList<>();
      var key = new TreeMap<Integer, String>();
      while (row.next()) {
        found = TableName.of(row.getString(1), row.getString(2));
        columns.add(
            new Column(
                row.getString(3), row.getString(4), family(row.getString(4), row.getString(5))));
        int position =
            List.of(requireNonNullElse(row.getString(7), "").split(",")).indexOf(row.getString(6));
        if (position >= 0) {
          key.put(position, row.getString(3));
        }
      }
      return columns.isEmpty()
          ? Optional.empty()
          : Optional.of(new Table(found, columns, List.copyOf(key.values())));
    }
  }

  /**
   * A query about one table. It is prepared, since to plan it takes longer than to run it.
   *
   * @param query is given the FROM and WHERE clauses that find the table, as c
   */
  static PreparedStatement about(Session session, TableName name, UnaryOperator<String> query)
      throws SQLException {
    List<String> parts = name.parts();
    String table =
        switch (parts.size()) {
          case 1 -> "pg_table_is_visible(c.oid)";
          case 2 -> "n.nspname = ?::name";
          case 3 -> "current_database() = ?::name and n.nspname = ?::name";
          default -> throw new Problem("'" + name.text() + "' has too many parts for a table name");
        };
    PreparedStatement statement =
        session
            .connection()
            .prepareStatement(query.apply(RELATIONS + table + " and c.relname = ?::name"));
    for (int i = 0; i < parts.size(); i++) {
      statement.setString(i + 1, parts.get(i));
    }
    return statement;
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    List<Column> found = new ArrayList<>();
    session.query(
        "select format_type(coalesce(nullif(typbasetype, 0), oid), null), typcategory from"
            + " pg_catalog.pg_type where oid = pg_typeof(("
            + query
            + "))",
        row ->
            found.add(
                new Column(name, row.getString(1), family(row.getString(1), row.getString(2)))));
    return found.get(0);
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    String schemas =
        qualifier.isEmpty()
            ? "n.nspname = any (current_schemas(false)) and pg_table_is_visible(c.oid)"
            : "lower(n.nspname) = lower("
                + dialect.string(qualifier.get(qualifier.size() - 1))
                + ")";
    List<TableName> tables = new ArrayList<>();
    session.query(
        "select n.nspname, c.relname" + RELATIONS + schemas + " and not (" + isPartition + ")",
        row -> tables.add(TableName.of(row.getString(1), row.getString(2))));
    return tables;
  }

  Family family(String type, String category) {
    return PostgresType.named(type)
        .map(known -> known.family)
        .orElseGet(
            () -> {
              if (category.equals("A") || category.equals("C") || type.matches("jsonb?")) {
                return Family.JSON;
              }
              if (type.matches("money|oid|bit\\(([1-5]?\\d|6[0-3])\\)")) {
                return Family.EXACT;
              }
              if (Column.baseType(type).equals("time with time zone")) {
                return Family.TIME;
              }
              return category.equals("S") || category.equals("E") || type.equals("\"char\"")
                  ? Family.TEXT
                  : Family.OTHER;
            });
  }
}
