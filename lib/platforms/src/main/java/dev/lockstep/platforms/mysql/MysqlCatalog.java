package dev.lockstep.platforms.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

final class MysqlCatalog implements Catalog {
  private static final Set<Integer> NO_SUCH_TABLE_OR_DATABASE = Set.of(1146, 1049);

  private final Dialect dialect = new MysqlDialect();

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    TableName full =
        name.qualifier().isEmpty() ? TableName.of(database(session), name.name()) : name;
    String table = dialect.table(full);
    Set<String> json;
    try {
      json = jsonColumns(session, table);
    } catch (SQLException e) {
      if (NO_SUCH_TABLE_OR_DATABASE.contains(e.getErrorCode())) {
        return Optional.empty();
      }
      throw e;
    }
    List<Column> columns = new ArrayList<>();
    session.query(
        "show full columns from " + table,
        row -> {
          String column = row.getString("Field");
          String type = json.contains(column) ? "json" : row.getString("Type");
          String collation = requireNonNullElse(row.getString("Collation"), "");
          boolean otherCharset =
              Kind.of(family(type)) == Kind.TEXT && collation.matches("(?!utf8mb4)\\w+_\\w+");
          columns.add(
              new Column(
                  column, otherCharset ? type + " collate " + collation : type, family(type)));
        });
    var key = new TreeMap<Integer, String>();
    session.query(
        "show keys from " + table,
        row -> {
          if (row.getString("Key_name").equals("PRIMARY")) {
            key.put(row.getInt("Seq_in_index"), row.getString("Column_name"));
          }
        });
    return Optional.of(new Table(full, columns, List.copyOf(key.values())));
  }

  @Override
  public Optional<String> estimates(List<String> schema) {
    return Optional.of(
        "select table_name, table_rows from information_schema.tables where table_rows is not null"
            + " and table_schema = "
            + dialect.string(schema.get(0)));
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    String type =
        session
            .typeOf(query)
            .replaceFirst("^(integer|boolean)", "int")
            .replaceFirst("^(null|char)$", "text");
    return new Column(name, type, family(type));
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    List<String> databases = new ArrayList<>();
    if (qualifier.isEmpty()) {
      databases.add(database(session));
    } else {
      session.query("show databases", row -> databases.add(row.getString(1)));
      databases.removeIf(database -> !database.equalsIgnoreCase(qualifier.getLast()));
    }
    List<TableName> tables = new ArrayList<>();
    for (String database : databases) {
      session.query(
          "show full tables from " + dialect.quote(database),
          row -> {
            if (!row.getString(2).equals("SEQUENCE")) {
              tables.add(TableName.of(database, row.getString(1)));
            }
          });
    }
    return tables;
  }

  /**
   * MariaDB lists JSON as longtext, but marks it in a result. The star also fails for a user who
   * may read only some columns, whom SHOW COLUMNS would not tell about the rest.
   */
  private static Set<String> jsonColumns(Session session, String table) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSetMetaData columns =
          statement.executeQuery("select * from " + table + " limit 0").getMetaData();
      Set<String> json = new HashSet<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        if (columns.getColumnTypeName(i).equalsIgnoreCase("json")) {
          json.add(columns.getColumnLabel(i));
        }
      }
      return json;
    }
  }

  private static String database(Session session) throws SQLException {
    String database = session.connection().getCatalog();
    if (database == null || database.isEmpty()) {
      throw new SQLException(
          "the URL names no database: add one, or write the table as database.table");
    }
    return database;
  }

  private static Family family(String type) {
    return switch (type.replaceFirst("(?s)[( ].*", "")) {
      case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "bit", "year" ->
          Family.EXACT;
      case "float" -> Family.SINGLE;
      case "double" -> Family.DOUBLE;
      case "char" -> Family.CHAR;
      case "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set" -> Family.TEXT;
      case "uuid" -> Family.UUID;
      case "date" -> Family.DATE;
      case "datetime" -> Family.TIMESTAMP;
      case "timestamp" -> Family.INSTANT;
      case "time" -> Family.TIME;
      case "json" -> Family.JSON;
      case "inet4", "inet6" -> Family.OTHER;
      // Blobs, and geometries and vectors, which are sent as bytes too.
      default -> Family.BINARY;
    };
  }
}
