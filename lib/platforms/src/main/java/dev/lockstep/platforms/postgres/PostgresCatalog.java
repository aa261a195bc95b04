package dev.lockstep.platforms.postgres;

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

final class PostgresCatalog implements Catalog {
  /** A domain is read as its base type. A parent's key does not hold across inheriting tables. */
  private static final String COLUMNS =
      """
      with recursive a(relation, number, name, type, modifier) as (
        select attrelid, attnum, attname, atttypid, atttypmod from pg_catalog.pg_attribute
        where attrelid = to_regclass(?) and attnum > 0 and not attisdropped
        union all
        select relation, number, name, t.typbasetype, t.typtypmod
        from a join pg_catalog.pg_type t on t.oid = a.type and t.typtype = 'd')
      select n.nspname, c.relname, a.name, format_type(a.type, a.modifier), t.typcategory,
        (select array_position(k.conkey, a.number) from pg_catalog.pg_constraint k
         where k.conrelid = c.oid and k.contype = 'p' and not (c.relkind = 'r' and c.relhassubclass))
      from a
      join pg_catalog.pg_type t on t.oid = a.type and t.typtype <> 'd'
      join pg_catalog.pg_class c on c.oid = a.relation and c.relkind in ('r', 'p', 'v', 'm', 'f')
      join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      order by a.number\
      """;

  private static final String TABLES =
      """
      select n.nspname, c.relname from pg_catalog.pg_class c
      join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where c.relkind in ('r', 'p', 'v', 'm', 'f') and not c.relispartition and \
      """;

  private final Dialect dialect = new PostgresDialect();

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    try (PreparedStatement query = session.connection().prepareStatement(COLUMNS)) {
      query.setString(1, dialect.table(name));
      ResultSet row = query.executeQuery();
      TableName found = name;
      List<Column> columns = new ArrayList<>();
      var key = new TreeMap<Integer, String>();
      while (row.next()) {
        found = TableName.of(row.getString(1), row.getString(2));
        columns.add(
            new Column(
                row.getString(3), row.getString(4), family(row.getString(4), row.getString(5))));
        if (row.getInt(6) > 0) {
          key.put(row.getInt(6), row.getString(3));
        }
      }
      return columns.isEmpty()
          ? Optional.empty()
          : Optional.of(new Table(found, columns, List.copyOf(key.values())));
    }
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
        TABLES + schemas, row -> tables.add(TableName.of(row.getString(1), row.getString(2))));
    return tables;
  }

  private static Family family(String type, String category) {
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
