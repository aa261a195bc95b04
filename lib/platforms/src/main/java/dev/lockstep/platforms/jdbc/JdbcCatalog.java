package dev.lockstep.platforms.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tables as the driver lists them. A driver takes names as LIKE patterns, in which a_b also matches
 * axb, and may ignore their case; so every row that it gives is held against the name again.
 */
record JdbcCatalog(Vendor vendor) implements Catalog {
  /** Where tables are. A part is null where the database has no such level, or no current one. */
  record Place(@Nullable String catalog, @Nullable String schema) {
    static Place of(ResultSet row) throws SQLException {
      return new Place(row.getString("TABLE_CAT"), row.getString("TABLE_SCHEM"));
    }

    boolean holds(Place found) {
      return schema == null || schema.equals(found.schema());
    }
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    Optional<Place> place = place(session.connection(), name.qualifier());
    if (place.isEmpty()) {
      return Optional.empty();
    }
    DatabaseMetaData server = session.connection().getMetaData();
    Set<Place> found = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    try (ResultSet row =
        server.getColumns(
            place.get().catalog(),
            pattern(server, place.get().schema()),
            pattern(server, name.name()),
            "%")) {
      while (row.next()) {
        Place its = Place.of(row);
        if (place.get().holds(its) && name.name().equals(row.getString("TABLE_NAME"))) {
          found.add(its);
          String column = row.getString("COLUMN_NAME");
          int code = row.getInt("DATA_TYPE");
          String type = vendor.typeName(row);
          columns.add(vendor.column(column, type, code, row.getInt("COLUMN_SIZE")));
        }
      }
    }
    if (found.size() > 1) {
      throw new Problem(
          "several schemas have a table " + name.text() + "; write it as SCHEMA.TABLE");
    }
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Place its = found.iterator().next();
    return Optional.of(
        new Table(
            name(server, its, name.name(), name.qualifier()),
            columns,
            key(server, its, name.name())));
  }

  @Override
  public Column result(Session session, String name, String query) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      statement.setEscapeProcessing(false);
      return vendor.result(name, statement.executeQuery(query).getMetaData());
    }
  }

  @Override
  public List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    Optional<Place> asked = place(session.connection(), qualifier);
    if (asked.isEmpty()) {
      return List.of();
    }
    DatabaseMetaData server = session.connection().getMetaData();
    Set<TableName> tables = new LinkedHashSet<>();
    for (Place place : qualifier.isEmpty() ? List.of(asked.get()) : alike(server, asked.get())) {
      try (ResultSet row =
          server.getTables(place.catalog(), pattern(server, place.schema()), "%", null)) {
        while (row.next()) {
          Place its = Place.of(row);
          String table = row.getString("TABLE_NAME");
          if (place.holds(its)
              && requireNonNullElse(row.getString("TABLE_TYPE"), "")
                  .matches("(?!SYSTEM|.*TEMPORARY).*(TABLE|VIEW)")) {
            tables.add(name(server, its, table, qualifier));
          }
        }
      }
    }
    return List.copyOf(tables);
  }

  /**
   * What a qualifier names: a schema, or a catalog where there are no schemas. Empty if too long.
   */
  private static Optional<Place> place(Connection connection, List<String> qualifier)
      throws SQLException {
    DatabaseMetaData server = connection.getMetaData();
    Deque<String> parts = new ArrayDeque<>(qualifier);
    String schema = null;
    if (server.supportsSchemasInDataManipulation()) {
      schema = parts.isEmpty() ? currentSchema(connection) : parts.removeLast();
    }
    String catalog =
        parts.isEmpty() || !server.supportsCatalogsInDataManipulation()
            ? connection.getCatalog()
            : parts.removeLast();
    return parts.isEmpty() ? Optional.of(new Place(catalog, schema)) : Optional.empty();
  }

  private static @Nullable String currentSchema(Connection connection) throws SQLException {
    try {
      return connection.getSchema();
    } catch (SQLFeatureNotSupportedException | AbstractMethodError e) {
      return null;
    }
  }

  /** The places whose names are this one's without regard to case. */
  static List<Place> alike(DatabaseMetaData server, Place asked) throws SQLException {
    List<@Nullable String> catalogs = new ArrayList<>();
    if (asked.catalog() != null) {
      catalogs.addAll(matches(asked.catalog(), server.getCatalogs()));
    }
    if (catalogs.isEmpty()) {
      catalogs.add(asked.catalog());
    }
    List<Place> places = new ArrayList<>();
    for (String catalog : catalogs) {
      if (asked.schema() == null) {
        places.add(new Place(catalog, null));
      } else {
        // With no pattern, SQL Server's driver leaves out dbo.
        matches(asked.schema(), server.getSchemas(catalog, "%"))
            .forEach(schema -> places.add(new Place(catalog, schema)));
      }
    }
    return places;
  }

  private static List<String> matches(String wanted, ResultSet names) throws SQLException {
    List<String> all = new ArrayList<>();
    try (names) {
      while (names.next()) {
        all.add(names.getString(1));
      }
    }
    return Names.matches(wanted, all, name -> name);
  }

  /** With its catalog only if that was asked for, or stands in place of a schema. */
  private static TableName name(
      DatabaseMetaData server, Place place, String table, List<String> asked) throws SQLException {
    List<String> parts = new ArrayList<>();
    boolean schemas = server.supportsSchemasInDataManipulation();
    if (place.catalog() != null
        && server.supportsCatalogsInDataManipulation()
        && (!schemas || asked.size() > 1)) {
      parts.add(place.catalog());
    }
    if (place.schema() != null && schemas) {
      parts.add(place.schema());
    }
    parts.add(table);
    return new TableName(parts);
  }

  /**
   * A pattern that matches the name, and perhaps others. Drivers differ in how they take escapes,
   * and to SQL Server a bracket opens a set of characters.
   */
  static @Nullable String pattern(DatabaseMetaData server, @Nullable String name)
      throws SQLException {
    String escape = requireNonNullElse(server.getSearchStringEscape(), "");
    return name == null || escape.isEmpty() ? name : name.replace(escape, "_").replace('[', '_');
  }

  /** A key that is disabled, or only declared as warehouses have them, has no unique index. */
  private List<String> key(DatabaseMetaData server, Place place, String table) throws SQLException {
    var key = new TreeMap<Integer, String>();
    try (ResultSet row = server.getPrimaryKeys(place.catalog(), place.schema(), table)) {
      while (row.next()) {
        if (table.equals(row.getString("TABLE_NAME"))) {
          String column = row.getString("COLUMN_NAME");
          key.put(row.getInt("KEY_SEQ"), column);
        }
      }
      List<String> columns = List.copyOf(key.values());
      return columns.isEmpty()
              || vendor.enforcesEveryKey()
              || isUnique(server, place, table, columns)
          ? columns
          : List.of();
    } catch (SQLException e) {
      // Not every driver can say. With no key, rows are compared whole, or by the one stated.
      if (server.getConnection().isClosed()) {
        throw e;
      }
      return List.of();
    }
  }

  private static boolean isUnique(
      DatabaseMetaData server, Place place, String table, List<String> key) throws SQLException {
    Map<String, Boolean> withinKey = new HashMap<>();
    // Unless it is approximate, Oracle's driver analyses the table.
    try (ResultSet row = server.getIndexInfo(place.catalog(), place.schema(), table, true, true)) {
      while (row.next()) {
        boolean unique = !row.getBoolean("NON_UNIQUE");
        String index = row.getString("INDEX_NAME");
        String column = row.getString("COLUMN_NAME");
        if (index != null) {
          withinKey.merge(
              index,
              unique
                  && column != null
                  && key.contains(column)
                  && row.getString("FILTER_CONDITION") == null,
              Boolean::logicalAnd);
        }
      }
    }
    return withinKey.containsValue(true);
  }
}
