package dev.lockstep.platforms.duckdb;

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
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names have all three parts, since a schema may be called as its database's file is. */
public final class DuckdbCatalog implements Catalog {
  /** Inside a list, map or struct, these have no JSON form that another engine shares. */
  private static final Pattern NOT_IN_JSON = Pattern.compile("(^|[( ])(blob|geometry)[\\[,)]");

  private final Dialect dialect = new DuckdbDialect();

  /** The columns of a query, which is not run. */
  public static List<Column> columns(Session session, String query) throws SQLException {
    List<Column> columns = new ArrayList<>();
    session.query(
        "describe " + query,
        row -> {
          String type = Names.fold(row.getString("column_type"));
          columns.add(new Column(row.getString("column_name"), type, family(type)));
        });
    return columns;
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    Optional<TableName> found =
        list(session, name.qualifier()).stream()
            .filter(table -> table.name().equals(name.name()))
            .findFirst();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    List<String> key = new ArrayList<>();
    session.query(
        "select unnest(constraint_column_names) from duckdb_constraints() where constraint_type ="
            + " 'PRIMARY KEY' and [database_name, schema_name, table_name] = "
            + found.get().parts().stream().map(dialect::string).collect(joining(", ", "[", "]")),
        row -> key.add(row.getString(1)));
    return Optional.of(
        new Table(
            found.get(), columns(session, "select * from " + dialect.table(found.get())), key));
  }

  @Override
  public Optional<String> estimates(List<String> schema) {
    return Optional.of(
        "select table_name, estimated_size from duckdb_tables() where [database_name, schema_name]"
            + " = "
            + schema.stream().map(dialect::string).collect(joining(", ", "[", "]")));
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    return columns(session, query).get(0).named(name);
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    int parts = qualifier.size();
    if (parts > 2) {
      throw new SQLException("write the table as schema.table");
    }
    List<TableName> tables = new ArrayList<>();
    session.query(
        "select table_catalog, table_schema, table_name from information_schema.tables where"
            + " lower(table_catalog) = lower("
            + (parts == 2 ? dialect.string(qualifier.get(0)) : "current_database()")
            + ") and lower(table_schema) = lower("
            + (parts > 0 ? dialect.string(qualifier.get(parts - 1)) : "current_schema()")
            + ")",
        row -> tables.add(TableName.of(row.getString(1), row.getString(2), row.getString(3))));
    return tables;
  }

  private static Family family(String type) {
    if (type.matches("(?s)(struct|map|union)\\(.*|.*]|json|variant")) {
      return NOT_IN_JSON.matcher(type).find() ? Family.UNREADABLE : Family.JSON;
    }
    if (type.matches("u?((tiny|small|big|huge)int|integer)")) {
      return Family.EXACT;
    }
    return switch (Column.baseType(type)) {
      case "boolean", "decimal", "bignum" -> Family.EXACT;
      case "float" -> Family.SINGLE;
      case "double" -> Family.DOUBLE;
      case "varchar", "enum", "\"null\"" -> Family.TEXT;
      case "uuid" -> Family.UUID;
      case "date" -> Family.DATE;
      case "timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns" -> Family.TIMESTAMP;
      case "timestamp with time zone", "timestamptz_ns" -> Family.INSTANT;
      case "time", "time_ns", "time with time zone" -> Family.TIME;
      case "blob" -> Family.BINARY;
      case "interval", "bit" -> Family.OTHER;
      default -> Family.UNREADABLE;
    };
  }
}
