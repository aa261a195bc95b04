package dev.lockstep.model.config;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.TableName;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one entry under {@code checks}. */
final class CheckReader {
  private static final Pattern DURATION_PART = Pattern.compile("\\G\\s*(\\d{1,6})\\s*([smhd])");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "s",
          Duration.ofSeconds(1),
          "m",
          Duration.ofMinutes(1),
          "h",
          Duration.ofHours(1),
          "d",
          Duration.ofDays(1));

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
            check.get("samples").integer(0, Rules.MAX_SAMPLES).orElse(Rules.DEFAULT_SAMPLES),
            true);
    return new Check(
        name,
        tables,
        rules,
        check.get("deadline").as(CheckReader::duration).orElse(Check.DEFAULT_DEADLINE),
        check.get("timeout").as(CheckReader::duration).orElse(Check.DEFAULT_TIMEOUT),
        check.get("priority").integer(-1000, 1000).orElse(0));
  }

  private static String table(Yaml node) {
    return node.as(TableName::parse).orElseThrow().text();
  }

  private static Duration duration(String text) {
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher part = DURATION_PART.matcher(text); part.find(); end = part.end()) {
      total =
          total.plus(
              requireNonNull(UNITS.get(part.group(2))).multipliedBy(Long.parseLong(part.group(1))));
    }
    if (end < text.length() || total.isZero()) {
      throw new Problem("'" + text + "' is not a duration: write it like 30s, 15m, 12h or 2d");
    }
    return total;
  }
}
