package dev.lockstep.platforms.presto;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Presto has no primary keys, and its names are all lower case. */
final class PrestoCatalog implements Catalog {
  /** Types that Presto cannot cast to JSON, where they stand inside an array, map or row. */
  private static final Pattern NOT_IN_JSON =
      Pattern.compile(
          "[( ](varbinary|time|time\\w*\\(\\d+\\)|\\w+\\(\\d+\\) with time zone|\\w+ with time"
              + " zone|interval [a-z ]+|uuid|ipaddress|char\\(\\d+\\))[,)]");

  private final Dialect dialect = new PrestoDialect();

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    return Optional.ofNullable(describeAll(session, List.of(name)).get(name));
  }

  @Override
  public Map<TableName, Table> describeAll(Session session, List<TableName> names)
      throws SQLException {
    List<String> schema = schema(session, names.get(0).qualifier());
    Map<String, NavigableMap<Integer, Column>> columns = new HashMap<>();
    session.query(
        "select table_name, ordinal_position, column_name, data_type"
            + from("columns", schema)
            + " and table_name in "
            + names.stream()
                .map(name -> dialect.string(Names.fold(name.name())))
                .collect(joining(", ", "(", ")")),
        row ->
            columns
                .computeIfAbsent(row.getString(1), _ -> new TreeMap<>())
                .put(
                    row.getInt(2),
                    new Column(row.getString(3), row.getString(4), family(row.getString(4)))));
    Map<TableName, Table> tables = new HashMap<>();
    for (TableName name : names) {
      String table = Names.fold(name.name());
      Optional.ofNullable(columns.get(table))
          .ifPresent(found ->
              tables.put(
                  name,
                  new Table(
                      TableName.of(schema.get(0), schema.get(1), table),
                      List.copyOf(found.values()),
                      List.of())));
    }
    return tables;
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    String type = session.typeOf(query);
    return new Column(name, type, family(type));
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    List<String> schema = schema(session, qualifier);
    List<TableName> tables = new ArrayList<>();
    session.query(
        "select table_name" + from("tables", schema),
        row -> tables.add(TableName.of(schema.get(0), schema.get(1), row.getString(1))));
    return tables;
  }

  private String from(String view, List<String> schema) {
    return " from "
        + dialect.quote(schema.get(0))
        + ".information_schema."
        + view
        + " where table_schema = "
        + dialect.string(schema.get(1));
  }

  /** The catalog and the schema, from the name or else from the URL. */
  private static List<String> schema(Session session, List<String> qualifier) throws SQLException {
    String catalog = qualifier.size() > 1 ? qualifier.get(0) : session.connection().getCatalog();
    String schema = qualifier.isEmpty() ? session.connection().getSchema() : qualifier.getLast();
    if (catalog == null || schema == null || qualifier.size() > 2) {
      throw new SQLException(
          "write the table as catalog.schema.table, or end the URL with /catalog/schema");
    }
    return List.of(Names.fold(catalog), Names.fold(schema));
  }

  private static Family family(String type) {
    return switch (Column.baseType(type)) {
      case "boolean", "tinyint", "smallint", "integer", "bigint", "decimal" -> Family.EXACT;
      case "real" -> Family.SINGLE;
      case "double" -> Family.DOUBLE;
      case "varchar" -> Family.TEXT;
      case "char" -> Family.CHAR;
      case "uuid" -> Family.UUID;
      case "date" -> Family.DATE;
      case "timestamp" -> Family.TIMESTAMP;
      case "timestamp with time zone" -> Family.INSTANT;
      case "time", "time with time zone" -> Family.TIME;
      case "varbinary" -> Family.BINARY;
      case "json", "array", "map", "row" ->
          NOT_IN_JSON.matcher(type).find() ? Family.UNREADABLE : Family.JSON;
      case "ipaddress", "ipprefix", "interval day to second", "interval year to month" ->
          Family.OTHER;
      default -> Family.UNREADABLE;
    };
  }
}
