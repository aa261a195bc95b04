package dev.lockstep.cli.init;

import dev.lockstep.compare.onboard.Entry;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The tables and views of one side that a rule matches.
 *
 * @param unread why each of the others could not be described
 */
record Inventory(List<Entry> tables, List<String> unread) {
  private static final int A_QUERY = 500;

  static Inventory take(Job job, NameRule rule, Side side, Workers workers) {
    TableName pattern = rule.patterns().get(side);
    List<TableName> names =
        job.tables(pattern.qualifier()).stream()
            .filter(table -> rule.stem(side, table.name()).isPresent())
            .map(table -> pattern.sibling(table.name()))
            .distinct()
            .sorted(Comparator.comparing(TableName::name))
            .toList();
    Map<String, Description> described = new ConcurrentHashMap<>();
    Map<String, String> faults = new ConcurrentHashMap<>();
    List<String> texts = names.stream().map(TableName::text).toList();
    workers.each(
        IntStream.iterate(0, from -> from < texts.size(), from -> from + A_QUERY)
            .mapToObj(from -> texts.subList(from, Math.min(texts.size(), from + A_QUERY)))
            .toList(),
        some -> described.putAll(job.describeAll(some, Reading.PLAIN)));
    workers.each(
        texts.stream().filter(table -> !described.containsKey(table)).toList(),
        table -> {
          try {
            described.put(table, job.describe(table, Reading.PLAIN));
          } catch (Problem e) {
            faults.put(table, unlessPassing(e));
          }
        });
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
                    table.table().qualifier(), schema -> survey(job, schema, unread))));
      }
    }
    return new Inventory(tables, unread);
  }

  /** A login may lack the right to it, and the checks need none. */
  private static Survey survey(Job job, List<String> schema, List<String> unread) {
    try {
      return job.survey(schema);
    } catch (Problem e) {
      unread.add("sizes and NOT NULL: " + unlessPassing(e));
      return Survey.NONE;
    }
  }

  /** An outage must not leave tables out of the config. */
  private static String unlessPassing(Problem fault) {
    if (fault.passing()) {
      throw fault;
    }
    return fault.getMessage();
  }
}
