package dev.lockstep.model.plan;

import dev.lockstep.model.measure.Measurement;
import java.util.List;
import java.util.Map;

/** What {@code init} asks of a platform, whether it is at hand or behind its collector. */
public interface Explorer {
  /** By the names that were asked for: each table's description, or why it has none. */
  record Described(Map<String, Description> tables, Map<String, String> faults) {}

  /** The tables and views of a schema, or of the default one. */
  Listed list(List<String> qualifier);

  /** Some tables' names. */
  record Listed(List<TableName> tables) {}

  /** An outage fails it all, since it must not leave tables out of a config. */
  Described describeEach(List<String> tables);

  /** The schema is the qualifier of a table's full name. */
  Survey survey(List<String> schema);

  /** Of a whole table. */
  Measurement count(Scan scan);

  /** How many of these may be asked at once. */
  int concurrency();
}
