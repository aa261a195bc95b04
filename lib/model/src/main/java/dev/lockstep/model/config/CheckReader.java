package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Extent;
import dev.lockstep.model.rule.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads one entry under {@code checks}. */
final class CheckReader {

  /** What a check has unless it states its own. */
  record Tier(Terms terms, Depth depth) {
    static final Tier USUAL = new Tier(Terms.USUAL, Depth.ROWS);

    Tier unless(Yaml node, Timing timing) {
      return new Tier(terms.unless(node, timing), node.get("depth").as(Depth::parse).orElse(depth));
    }
  }

  private CheckReader() {}

  static void checkKeys(Yaml check) {
    check.allow(
        Stream.of(ColumnRules.KEYS, Terms.KEYS, RuleReader.FILTERS).flatMap(List::stream).toList(),
        "source",
        "target",
        "key",
        "slice",
        "rules",
        "sample",
        "rename",
        "exact",
        "source_sql",
        "target_sql",
        "charset",
        "xor_md5",
        "mask",
        "accept",
        "settle",
        "causes",
        "samples",
        "tier");
    for (Side side : Side.values()) {
      check.require(side.label()).allow("platform", "table");
    }
  }

  static Check read(
      String name,
      Yaml check,
      Map<String, Tier> tiers,
      Timing timing,
      Function<Yaml, String> platform) {
    Both<Check.TableRef> tables =
        Both.of(side -> check.get(side.label()))
            .map(side ->
                new Check.TableRef(
                    platform.apply(side.require("platform")), table(side.require("table"))));
    Both<List<String>> filters = RuleReader.filters(check);
    if (tables.source().equals(tables.target()) && filters.source().equals(filters.target())) {
      throw check.problem("check '" + name + "' compares a table with itself");
    }
    Tier tier =
        check.get("tier").as(it -> tier(it, tiers)).orElse(Tier.USUAL).unless(check, timing);
    Terms terms = tier.terms();
    BigDecimal sample = check.get("sample").as(Extent::parseSample).orElse(null);
    List<Rule> own = RuleReader.readAll(check.get("rules"));
    Duration timeout = terms.timeout();
    Duration settle = check.get("settle").as(Durations::parse).orElse(null);
    if (settle != null && settle.compareTo(timeout) >= 0) {
      throw check
          .get("settle")
          .problem("settle must be shorter than the timeout of " + Words.duration(timeout));
    }
    Yaml slice = check.get("slice");
    var rules =
        new Rules(
            check.get("key").strings(),
            slice.present() ? SliceRule.read(slice) : null,
            check.within(() -> new Extent(tier.depth(), sample, filters, own, false)),
            check.get("rename").each(Function.identity()),
            ColumnRules.read(check),
            Both.of(side -> check.get(side.label() + "_sql").each(Rules::expression)),
            check.get("charset").each(Rules::charset),
            check.get("xor_md5").each(Rules::charset),
            new Handling(
                check.get("mask").strings(),
                check.get("accept").items().stream().map(Acceptance::read).toList(),
                settle,
                check.get("causes").flag().orElse(true)),
            check.get("samples").integer(0, Rules.MAX_SAMPLES).orElse(Rules.DEFAULT_SAMPLES),
            true);
    return new Check(name, tables, rules, terms, false);
  }

  /** Empty unless its tables' names have stars. */
  static Optional<CheckPattern> pattern(Check like, Yaml check) {
    Both<String> tables = Both.of(side -> check.get(side.label()).get("table").string());
    if (!NameRule.isPattern(tables.source()) && !NameRule.isPattern(tables.target())) {
      return Optional.empty();
    }
    if (check.get("mask").present()) {
      throw check
          .get("mask")
          .problem(
              "a pattern would pass over a misspelt mask, and show the column: put the mask on the"
                  + " platforms");
    }
    boolean onePlatform =
        like.tables().source().platform().equals(like.tables().target().platform());
    return Optional.of(
        new CheckPattern(like, check.within(() -> NameRule.parse(tables, onePlatform))));
  }

  private static Tier tier(String name, Map<String, Tier> tiers) {
    Tier tier = tiers.get(name);
    if (tier == null) {
      throw new Problem(
          "there is no tier '" + name + "' under tiers" + Names.hint(name, tiers.keySet()));
    }
    return tier;
  }

  private static String table(Yaml node) {
    return node.as(TableName::parse).orElseThrow().text();
  }
}
