package dev.lockstep.platforms.postgres;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Partitions are no tables here, so there are none to leave out of a list. */
final class GaussCatalog extends PostgresCatalog {
  /** No setting makes a policy fail the query, as PostgreSQL's row_security does. */
  private static final String HIDES_ROWS =
      """
       and array_to_string(c.reloptions, ',') ~ 'enable_rowsecurity=(true|on)'
      and (array_to_string(c.reloptions, ',') ~ 'force_rowsecurity=(true|on)'
           or not pg_has_role(c.relowner, 'usage'))\
      """;

  /** A key that is NOT ENFORCED is only a hint to the planner. */
  GaussCatalog() {
    super(UNINHERITED + " and k.convalidated and not k.consoft", "false");
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) throws SQLException {
    try (PreparedStatement hides =
        about(session, List.of(name), table -> "select 1" + table + HIDES_ROWS)) {
      if (hides.executeQuery().next()) {
        throw new Problem(
            "row-level security may hide rows of "
                + name.text()
                + " from this login; log in as a member of its owner's role, or check a view");
      }
    }
    return super.describe(session, name);
  }

  /** Each is asked about by itself, as it may be refused. */
  @Override
  public Map<TableName, Table> describeAll(Session session, List<TableName> names) {
    return Map.of();
  }

  @Override
  Family family(String type, String category) {
    return GaussType.named(type)
        .map(known -> known.family)
        .orElseGet(() -> super.family(type, category));
  }
}
