package dev.lockstep.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.rule.Rule;
import dev.lockstep.model.rule.SliceParameter;
import dev.lockstep.model.rule.Thresholds;
import dev.lockstep.model.value.Tolerance;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a check's {@code rules}, and its filters. */
public final class RuleReader {
  static final List<String> FILTERS = List.of("where", "source_where", "target_where");
  private static final List<String> SORTS =
      List.of("metrics", "unique", "references", "sql", "source_sql");

  private RuleReader() {}

  /** From the command line, where a rule is named by its place. */
  public static Rule parse(String name, String yaml) {
    return read(name, Yaml.parse(name, yaml.getBytes(UTF_8), _ -> null));
  }

  static List<Rule> readAll(Yaml rules) {
    return rules.entries().entrySet().stream().map(it -> read(it.getKey(), it.getValue())).toList();
  }

  static Both<List<String>> filters(Yaml node) {
    return Both.of(side ->
        Stream.of("where", side.label() + "_where")
            .flatMap(key -> node.get(key).as(Rules::filter).stream())
            .toList());
  }

  private static Rule read(String name, Yaml rule) {
    List<String> common = Stream.of(SORTS, List.of("yellow", "red")).flatMap(List::stream).toList();
    rule.allow(
        Stream.concat(common.stream(), FILTERS.stream()).toList(), "by", "side", "target_sql");
    List<String> stated = SORTS.stream().filter(key -> rule.get(key).present()).toList();
    if (stated.size() != 1) {
      throw rule.problem(
          "the rule '" + name + "' needs just one of metrics, unique, references and sql");
    }
    Rule.Body body =
        switch (stated.getFirst()) {
          case "metrics" -> totals(refuse(rule, "side", "target_sql"));
          case "unique" ->
              new Rule.Unique(sides(refuse(rule, "by", "target_sql")), some(rule.get("unique")));
          case "references" ->
              references(sides(refuse(rule, "by", "target_sql")), rule.get("references"));
          default -> query(refuse(rule, "side", "where", "source_where", "target_where"));
        };
    Optional<Tolerance> yellow = rule.get("yellow").as(Tolerance::parse);
    Optional<Tolerance> red = rule.get("red").as(Tolerance::parse);
    return new Rule(name, body, filters(rule), rule.within(() -> Thresholds.of(yellow, red)));
  }

  private static Yaml refuse(Yaml rule, String... keys) {
    for (String key : keys) {
      if (rule.get(key).present()) {
        throw rule.get(key).problem("'" + key + "' does not go with this kind of rule");
      }
    }
    return rule;
  }

  private static Rule.Body totals(Yaml rule) {
    some(rule.get("metrics"));
    return new Rule.Totals(
        rule.get("by").strings(),
        rule.get("metrics").items().stream()
            .flatMap(it -> it.as(Rule.Compared::parse).stream())
            .toList());
  }

  private static Rule.Body references(List<Side> sides, Yaml node) {
    node.allow("columns", "table", "to", "target_table", "target_to");
    List<String> columns = some(node.require("columns"));
    String table = node.require("table").as(TableName::parse).orElseThrow().text();
    List<String> to = node.get("to").present() ? node.get("to").strings() : columns;
    List<String> targetTo = node.get("target_to").present() ? node.get("target_to").strings() : to;
    if (to.size() != columns.size() || targetTo.size() != columns.size()) {
      throw node.problem("'to' must name as many columns as 'columns' does");
    }
    return new Rule.References(
        sides,
        columns,
        new Both<>(
            table,
            node.get("target_table").as(TableName::parse).map(TableName::text).orElse(table)),
        new Both<>(to, targetTo));
  }

  private static Rule.Body query(Yaml rule) {
    return new Rule.Query(
        Both.of(side -> {
          Yaml own = rule.get(side.label() + "_sql");
          return (own.present()
                  ? own
                  : rule.require(rule.get("sql").present() ? "sql" : "target_sql"))
              .as(sql -> SliceParameter.checked(Rules.query(sql)))
              .orElseThrow();
        }),
        rule.get("by").strings());
  }

  private static List<Side> sides(Yaml rule) {
    return rule.get("side")
        .as(name ->
            List.of(
                Names.find(name, List.of(Side.values()), Side::label)
                    .orElseThrow(() -> new Problem("side must be source or target"))))
        .orElse(List.of(Side.values()));
  }

  private static List<String> some(Yaml list) {
    if (list.strings().isEmpty()) {
      throw list.problem("the list is empty");
    }
    return list.strings();
  }
}
