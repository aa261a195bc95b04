package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.TableName;
import java.time.Duration;
import java.util.function.Function;

/** Reads one entry under {@code checks}. */
final class CheckReader {

  private CheckReader() {}

  static void checkKeys(Yaml check) {
    check.allow(
        ColumnRules.KEYS,
        "source",
        "target",
        "key",
        "slice",
        "where",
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
        "deadline",
        "timeout",
        "priority");
    for (Side side : Side.values()) {
      check.require(side.label()).allow("platform", "table");
    }
    check.get("slice").allow("column");
  }

  static Check read(String name, Yaml check, Function<Yaml, String> platform) {
    Both<Check.TableRef> tables =
        Both.of(side -> check.get(side.label()))
            .map(
                side ->
                    new Check.TableRef(
                        platform.apply(side.require("platform")), table(side.require("table"))));
    if (tables.source().equals(tables.target())) {
      throw check.problem("check '" + name + "' compares a table with itself");
    }
    Duration timeout = check.get("timeout").as(Durations::parse).orElse(Check.DEFAULT_TIMEOUT);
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
            slice.present() ? slice.require("column").string() : null,
            check.get("where").as(Rules::filter).orElse(null),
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
    return new Check(
        name,
        tables,
        rules,
        check.get("deadline").as(Durations::parse).orElse(Check.DEFAULT_DEADLINE),
        timeout,
        check.get("priority").integer(-1000, 1000).orElse(0));
  }

  private static String table(Yaml node) {
    return node.as(TableName::parse).orElseThrow().text();
  }
}
