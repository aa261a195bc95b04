package dev.lockstep.platforms.presto;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Presto has no primary keys, and its names are all lower case. */
final class PrestoCatalog implements Catalog {
  /** Types that Presto cannot cast to JSON, where they stand inside an array, map or row. */
  private static final Pattern NOT_IN_JSON =
      Pattern.compile(
          "[( ](varbinary|time|\\w+ with time zone|interval [a-z"
              + " ]+|uuid|ipaddress|char\\(\\d+\\))[,)]");

  private final Dialect dialect = new PrestoDialect();

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    List<String> schema = schema(session, name.qualifier());
    String table = Names.fold(name.name());
    List<Column> columns = new ArrayList<>();
    session.query(
        "select column_name, data_type"
            + from("columns", schema)
            + " and table_name = "
            + dialect.string(table)
            + " order by ordinal_position",
        row ->
            columns.add(new Column(row.getString(1), row.getString(2), family(row.getString(2)))));
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(TableName.of(schema.get(0), schema.get(1), table), columns, List.of()));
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
    String schema =
        qualifier.isEmpty()
            ? session.connection().getSchema()
            : qualifier.get(qualifier.size() - 1);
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
