package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How an engine lists and describes tables. */
public interface Catalog {
  /** A table's full name, columns and primary key. */
  record Table(TableName name, List<Column> columns, List<String> key) {}

  /** The table with exactly this name, which may leave out the default schema. */
  Optional<Table> describe(Session session, TableName name) throws SQLException;

  /** Of these tables of one schema, those that one query can describe, by the names asked for. */
  default Map<TableName, Table> describeAll(Session session, List<TableName> names)
      throws SQLException {
    return Map.of();
  }

  /**
   * Of these tables, those that may be small, and that this scan will read in one query. An engine
   * that cannot tell names them all.
   */
  default Set<TableName> perhapsSmall(Session session, List<TableName> names) throws SQLException {
    return Set.copyOf(names);
  }

  /** A query of a schema's tables, each with an estimate of its rows, that reads none of them. */
  default Optional<String> estimates(List<String> schema) {
    return Optional.empty();
  }

  /** The one column that a query selects, under this name. The query has no rows. */
  Column result(Session session, String name, String query) throws SQLException;

  /**
   * The tables and views of the schemas that match the qualifier without regard to case, or of the
   * default schema if it is empty. Partitions are left out, since their table holds their rows.
   */
  List<TableName> list(Session session, List<String> qualifier) throws SQLException;
}
