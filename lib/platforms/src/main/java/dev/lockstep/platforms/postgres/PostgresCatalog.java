package dev.lockstep.platforms.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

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

  /** Each type is looked up by itself. A join may read them all, and each table makes two. */
  private static final String COLUMNS =
      """
      select nspname, relname, attname, format_type(atttypid, atttypmod),
        (select typcategory from pg_catalog.pg_type where oid = atttypid), attnum, pk,
        (select case when typtype = 'd' then oid::bigint else 0 end from pg_catalog.pg_type where oid = atttypid)
      from (select c.oid, n.nspname, c.relname,
              (select array_to_string(k.conkey, ',') from pg_catalog.pg_constraint k
               where k.conrelid = c.oid and k.contype = 'p' and (%2$s)) as pk %1$s offset 0) c
      join pg_catalog.pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped
      order by attnum\
      """;

  /** Asked apart, since a recursive join would read all types, of which each table makes two. */
  private static final String BASE_TYPE =
      """
      select format_type(d.typbasetype, d.typtypmod), t.typcategory,
        case when t.typtype = 'd' then t.oid::bigint else 0 end
      from pg_catalog.pg_type d join pg_catalog.pg_type t on t.oid = d.typbasetype
      where d.oid = %s::oid\
      """;

  /** The domain is the type's own id if it is one, and else 0. */
  private record Type(String name, String category, long domain) {}

  private static final String SMALL =
      """
      select i from (values %s) asked(i, name) join pg_catalog.pg_class c on c.oid = to_regclass(name)
      where c.relkind = 'r' and not c.relhassubclass and pg_relation_size(c.oid) <= 1 << 20\
      """;

  /** A table's own size would wait for a lock on it. Its parts' rows are its own. */
  private static final String ESTIMATES =
      """
      with recursive part(root, oid) as (
        select c.relname, c.oid %s c.relkind in ('r', 'p', 'm') and n.nspname = %s
        union all
        select root, inhrelid from part join pg_catalog.pg_inherits on inhparent = part.oid)
      select root, sum(case when c.relkind <> 'p' then greatest(c.reltuples, pg_stat_get_live_tuples(c.oid)) else 0 end)::bigint
      from part join pg_catalog.pg_class c on c.oid = part.oid group by root\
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
    return tables(session, List.of(name)).stream().findFirst();
  }

  @Override
  public Map<TableName, Table> describeAll(Session session, List<TableName> names)
      throws SQLException {
    List<String> schema = names.get(0).qualifier();
    Map<TableName, Table> described = new HashMap<>();
    for (Table table :
        tables(session, names.stream().filter(it -> it.qualifier().equals(schema)).toList())) {
      described.put(names.get(0).sibling(table.name().name()), table);
    }
    return described;
  }

  /** A view or a parent has no size of its own, and may be dear to read even in part. */
  @Override
  public Set<TableName> perhapsSmall(Session session, List<TableName> names) throws SQLException {
    // To wait for one table's lock while holding another's could deadlock with a load.
    session.execute("set local lock_timeout = 100");
    Set<TableName> small = new HashSet<>();
    String numbered =
        IntStream.range(0, names.size())
            .mapToObj(i -> "(" + i + ", " + dialect.string(dialect.table(names.get(i))) + ")")
            .collect(joining(", "));
    session.query(SMALL.formatted(numbered), row -> small.add(names.get(row.getInt(1))));
    return small;
  }

  @Override
  public Optional<String> estimates(List<String> schema) {
    return Optional.of(ESTIMATES.formatted(RELATIONS, dialect.string(schema.getLast())));
  }

  private List<Table> tables(Session session, List<TableName> names) throws SQLException {
    Map<TableName, List<Column>> columns = new HashMap<>();
    Map<Long, Type> bases = new HashMap<>();
    Map<TableName, NavigableMap<Integer, String>> keys = new HashMap<>();
    try (PreparedStatement query =
        about(session, names, table -> COLUMNS.formatted(table, keyHolds))) {
      for (ResultSet row = query.executeQuery(); row.next(); ) {
        var table = TableName.of(row.getString(1), row.getString(2));
        String name = row.getString(3);
        Type type =
            base(session, new Type(row.getString(4), row.getString(5), row.getLong(8)), bases);
        columns
            .computeIfAbsent(table, _ -> new ArrayList<>())
            .add(new Column(name, type.name(), family(type.name(), type.category())));
        int position =
            List.of(requireNonNullElse(row.getString(7), "").split(",")).indexOf(row.getString(6));
        NavigableMap<Integer, String> key = keys.computeIfAbsent(table, _ -> new TreeMap<>());
        if (position >= 0) {
          key.put(position, name);
        }
      }
    }
    return keys.entrySet().stream()
        .map(key ->
            new Table(
                key.getKey(),
                requireNonNull(columns.get(key.getKey())),
                List.copyOf(key.getValue().values())))
        .toList();
  }

  /** A domain is read as its base type. */
  private static Type base(Session session, Type type, Map<Long, Type> known) throws SQLException {
    if (type.domain() == 0) {
      return type;
    }
    if (!known.containsKey(type.domain())) {
      session.query(
          BASE_TYPE.formatted(type.domain()),
          row ->
              known.put(
                  type.domain(), new Type(row.getString(1), row.getString(2), row.getLong(3))));
    }
    return base(session, requireNonNull(known.get(type.domain())), known);
  }

  /**
   * A query about tables of one schema. It is prepared, since to plan it takes longer than to run
   * it.
   *
   * @param query is given the FROM and WHERE clauses that find the tables, as c
   */
  static PreparedStatement about(
      Session session, List<TableName> names, UnaryOperator<String> query) throws SQLException {
    List<String> values = new ArrayList<>(names.get(0).qualifier());
    String schema =
        switch (values.size()) {
          case 0 -> "pg_table_is_visible(c.oid)";
          case 1 -> "n.nspname = ?::name";
          case 2 -> "current_database() = ?::name and n.nspname = ?::name";
          default ->
              throw new Problem(
                  "'" + names.get(0).text() + "' has too many parts for a table name");
        };
    names.forEach(name -> values.add(name.name()));
    String marks = String.join(", ", Collections.nCopies(names.size(), "?::name"));
    PreparedStatement statement =
        session
            .connection()
            .prepareStatement(
                query.apply(RELATIONS + schema + " and c.relname in (" + marks + ")"));
    for (int i = 0; i < values.size(); i++) {
      statement.setString(i + 1, values.get(i));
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
            : "lower(n.nspname) = lower(" + dialect.string(qualifier.getLast()) + ")";
    List<TableName> tables = new ArrayList<>();
    session.query(
        "select n.nspname, c.relname" + RELATIONS + schemas + " and not (" + isPartition + ")",
        row -> tables.add(TableName.of(row.getString(1), row.getString(2))));
    return tables;
  }

  Family family(String type, String category) {
    return PostgresType.named(type)
        .map(known -> known.family)
        .orElseGet(() -> {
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
