package dev.lockstep.compare.onboard;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

/**
 * The tables and views of one side that a rule matches.
 *
 * @param unread why each of the others could not be described
 */
record Inventory(List<Entry> tables, List<String> unread) {
  private static final int A_QUERY = 500;

  static Inventory take(Explorer platform, NameRule rule, Side side) {
    TableName pattern = rule.patterns().get(side);
    List<TableName> names =
        platform.list(pattern.qualifier()).tables().stream()
            .filter(table -> rule.stem(side, table.name()).isPresent())
            .map(table -> pattern.sibling(table.name()))
            .distinct()
            .sorted(Comparator.comparing(TableName::name))
            .toList();
    Map<String, Description> described = new HashMap<>();
    Map<String, String> faults = new HashMap<>();
    int page = Math.clamp(Math.ceilDiv(names.size(), platform.concurrency()), 1, A_QUERY);
    for (Explorer.Described some :
        new Workers(platform.concurrency())
            .map(
                names.stream().map(TableName::text).gather(Gatherers.windowFixed(page)).toList(),
                platform::describeEach)) {
      described.putAll(some.tables());
      faults.putAll(some.faults());
    }
    List<Entry> tables = new ArrayList<>();
    List<String> unread = new ArrayList<>();
    Map<List<String>, Survey> surveys = new HashMap<>();
    for (TableName name : names) {
      Description table = described.get(name.text());
      if (table == null) {
        unread.add(name.text() + ": " + faults.get(name.text()));
      } else {
        tables.add(
            new Entry(
                name,
                table,
                surveys.computeIfAbsent(
                    table.table().qualifier(), schema -> survey(platform, schema, unread))));
      }
    }
    return new Inventory(tables, unread);
  }

  /** A login may lack the right to it, and the checks need none. */
  private static Survey survey(Explorer platform, List<String> schema, List<String> unread) {
    try {
      return platform.survey(schema);
    } catch (Problem e) {
      unread.add("sizes and NOT NULL: " + e.unlessPassing());
      return Survey.NONE;
    }
  }
}
