package dev.lockstep.platforms;

import dev.lockstep.model.plan.Survey;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.engine.Session;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a schema's {@link Survey}. Files and lakes have none that one query gives. */
record Surveyor(Engine engine, List<String> schema) {
  Survey read(Session session) throws SQLException {
    if (engine instanceof Piecewise
        || engine.hashDialect().filter(HashDialect::startsSlowly).isPresent()) {
      return Survey.NONE;
    }
    Map<String, Long> rows = new HashMap<>();
    Optional<String> estimates = engine.catalog().estimates(schema);
    if (estimates.isPresent()) {
      session.query(estimates.get(), row -> rows.put(row.getString(1), row.getLong(2)));
    }
    return new Survey(rows, notNull(session.connection().getMetaData()));
  }

  private Map<String, Set<String>> notNull(DatabaseMetaData metadata) throws SQLException {
    String last = schema.isEmpty() ? null : schema.getLast();
    boolean schemas = metadata.supportsSchemasInDataManipulation();
    Map<String, Set<String>> columns = new HashMap<>();
    try (ResultSet row =
        schemas
            ? metadata.getColumns(schema.size() > 1 ? schema.get(0) : null, last, "%", "%")
            : metadata.getColumns(last, null, "%", "%")) {
      while (row.next()) {
        // The schema went in as a pattern, in which _ is any character.
        if (row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls
            && (!schemas || last == null || last.equals(row.getString("TABLE_SCHEM")))) {
          columns
              .computeIfAbsent(row.getString("TABLE_NAME"), _ -> new HashSet<>())
              .add(row.getString("COLUMN_NAME"));
        }
      }
    }
    return columns;
  }
}
