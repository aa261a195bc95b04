package dev.lockstep.platforms.repair;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** How an engine that cannot change single rows replaces a partition. */
public interface Overwriting {
  List<String> partitionColumns(Session session, TableName table) throws SQLException;

  /**
   * The statements that put the rows of a query in the place of a partition's.
   *
   * @param partition its values; none for a table that has no partitions
   * @param condition finds its rows
   * @param columns all the table's, quoted, in their order, so with the partition's last
   * @param kept a table with those columns
   */
  List<String> replace(
      String table,
      Map<Column, Value> partition,
      String condition,
      List<String> columns,
      String kept);
}
