package dev.lockstep.platforms.hive;

import static java.util.Objects.requireNonNullElse;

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
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Neither Hive nor Spark enforces a primary key, and their table names are all lower case. */
record HiveCatalog(Dialect dialect, boolean spark, String database) implements Catalog {
  private static final Set<String> NO_SUCH_TABLE = Set.of("42S02", "42P01");
  private static final int NO_SUCH_DATABASE = 10_072;

  /**
   * Inside an array, map or struct, these have no exact JSON. Hive leaves a key of numbers bare,
   * and Spark lists only a struct's first fields.
   */
  private static final Pattern NOT_IN_JSON =
      Pattern.compile(
          "[<,:](binary|float|time|char|interval|union|variant)[^:<>,]*[,>]|map<(?!string|varchar)|more"
              + " field");

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    List<String> parts = new ArrayList<>(schema(name.qualifier()));
    parts.add(Names.fold(name.name()));
    var table = new TableName(parts);
    List<Column> lines;
    try {
      lines = lines(session, table);
    } catch (SQLException e) {
      if (NO_SUCH_TABLE.contains(requireNonNullElse(e.getSQLState(), ""))
          || e.getErrorCode() == NO_SUCH_DATABASE) {
        return Optional.empty();
      }
      throw e;
    }
    // The partition columns are listed again under a heading. Other lines with no type go on a
    // comment.
    List<Column> columns =
        lines.stream()
            .takeWhile(line ->
                !(line.type().isEmpty() && line.name().matches("# (Partition|Clustering).*")))
            .filter(line -> !line.type().isEmpty())
            .toList();
    return Optional.of(new Table(table, columns, List.of()));
  }

  List<String> partitionColumns(Session session, TableName table) throws SQLException {
    return lines(session, table).stream()
        .dropWhile(line -> !(line.type().isEmpty() && line.name().startsWith("# Partition")))
        .filter(line -> !line.type().isEmpty() && !line.name().startsWith("# col_name"))
        .map(Column::name)
        .toList();
  }

  private List<Column> lines(Session session, TableName table) throws SQLException {
    List<Column> lines = new ArrayList<>();
    session.query(
        "describe " + dialect.table(table),
        row ->
            lines.add(
                column(
                    spark ? row.getString(1) : StringEscapeUtils.unescapeJava(row.getString(1)),
                    requireNonNullElse(row.getString(2), ""))));
    return lines;
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    // The driver cannot tell Spark's two kinds of timestamp apart, and gives no element types.
    return column(
        name,
        session
            .first("select typeof(max_v) from (select (" + query + ") as max_v) typed")
            .orElseThrow());
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    var schema = new TableName(schema(qualifier));
    List<String> schemas = new ArrayList<>();
    session.query(
        "show databases"
            + (schema.qualifier().isEmpty()
                ? ""
                : " in " + dialect.table(new TableName(schema.qualifier()))),
        row -> schemas.add(TableName.parse(row.getString(1)).name()));
    List<TableName> tables = new ArrayList<>();
    if (schemas.contains(schema.name())) {
      session.query(
          "show tables in " + dialect.table(schema),
          row ->
              tables.add(
                  new TableName(
                      Stream.concat(
                              schema.parts().stream(), Stream.of(row.getString(spark ? 2 : 1)))
                          .toList())));
    }
    return tables;
  }

  private List<String> schema(List<String> qualifier) {
    return qualifier.isEmpty() ? List.of(database) : qualifier.stream().map(Names::fold).toList();
  }

  private Column column(String name, String type) {
    return new Column(name, type.strip(), family(type.strip()));
  }

  private Family family(String type) {
    return switch (type.replaceFirst("(?s)([(<]| collate).*", "")) {
      case "boolean", "tinyint", "smallint", "int", "bigint", "decimal" -> Family.EXACT;
      case "float" -> Family.SINGLE;
      case "double" -> Family.DOUBLE;
      case "string", "varchar" -> Family.TEXT;
      case "char" -> Family.CHAR;
      case "date" -> Family.DATE;
      case "timestamp" -> spark ? Family.INSTANT : Family.TIMESTAMP;
      case "timestamp_ntz" -> Family.TIMESTAMP;
      case "timestamp with local time zone" -> Family.INSTANT;
      case "binary" -> Family.BINARY;
      case "array", "map", "struct" ->
          NOT_IN_JSON.matcher(type).find() ? Family.UNREADABLE : Family.JSON;
      default -> Family.UNREADABLE;
    };
  }
}
