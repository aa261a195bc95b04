package dev.lockstep.cli;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Acceptance;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Durations;
import dev.lockstep.model.config.Handling;
import dev.lockstep.model.config.RuleReader;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Extent;
import dev.lockstep.model.value.Tolerance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options of {@code diff} that say what is compared, and how. */
@Command
final class RuleOptions {
  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "What identifies a row (default: the primary key, else whole rows).")
  List<String> key = new ArrayList<>();

  @Option(names = "--where", paramLabel = "SQL", description = "A condition for both sides.")
  @Nullable String where;

  @Option(
      names = "--source-where",
      paramLabel = "SQL",
      description = "A condition for the source alone.")
  @Nullable String sourceWhere;

  @Option(names = "--target-where", paramLabel = "SQL", description = "Likewise for the target.")
  @Nullable String targetWhere;

  @Option(
      names = "--depth",
      paramLabel = "rows|metrics|count|rules",
      description = "How much to compare (default: rows).")
  String depth = "rows";

  @Option(
      names = "--sample",
      paramLabel = "SHARE",
      description = "Compare only so many of the keys, such as 1%%.")
  @Nullable String sample;

  @Option(
      names = "--rule",
      paramLabel = "YAML",
      description = "A rule, such as '{by: status, metrics: [count, sum(amount)]}'.")
  List<String> stated = new ArrayList<>();

  @Option(
      names = "--rename",
      paramLabel = "SOURCE=TARGET",
      description = "A column that has another name on the target.")
  Map<String, String> rename = new LinkedHashMap<>();

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "COLUMN",
      description = "A column to leave out.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "COLUMN=AMOUNT",
      description = "How far numbers may differ, such as 0.01 or 5%%. Within it is yellow.")
  Map<String, String> tolerance = new LinkedHashMap<>();

  @Option(
      names = "--trim",
      split = ",",
      paramLabel = "COLUMN",
      description = "Ignore blanks at both ends.")
  List<String> trim = new ArrayList<>();

  @Option(
      names = "--ignore-case",
      split = ",",
      paramLabel = "COLUMN",
      description = "Compare in lower case.")
  List<String> ignoreCase = new ArrayList<>();

  @Option(
      names = "--empty-is-null",
      split = ",",
      paramLabel = "COLUMN",
      description = "Take empty text for NULL.")
  List<String> emptyIsNull = new ArrayList<>();

  @Option(
      names = "--precision",
      paramLabel = "COLUMN=UNIT",
      description = "Cut times to the day, hour, minute, second, or 0 to 6 digits.")
  Map<String, String> precision = new LinkedHashMap<>();

  @Option(
      names = "--scale",
      paramLabel = "COLUMN=PLACES",
      description = "Round numbers to so many decimal places.")
  Map<String, String> scale = new LinkedHashMap<>();

  @Option(
      names = "--exact",
      split = ",",
      paramLabel = "COLUMN",
      description = "A column to which no rule of a type or a platform applies.")
  List<String> exact = new ArrayList<>();

  @Option(
      names = "--source-sql",
      paramLabel = "COLUMN=SQL",
      description = "An expression to read for a column of the source.")
  Map<String, String> sourceSql = new LinkedHashMap<>();

  @Option(
      names = "--target-sql",
      paramLabel = "COLUMN=SQL",
      description = "Likewise on the target.")
  Map<String, String> targetSql = new LinkedHashMap<>();

  @Option(
      names = "--charset",
      paramLabel = "[COLUMN=]CHARSET",
      description =
          "The charset of a text file, or of the bytes in LATIN columns, such as GB18030.")
  List<String> charset = new ArrayList<>();

  @Option(
      names = "--mask",
      split = ",",
      paramLabel = "COLUMN",
      description = "A column to compare, but never to show.")
  List<String> mask = new ArrayList<>();

  @Option(
      names = "--accept",
      paramLabel = "COLUMN=CAUSE",
      description = "A known difference, such as amount=rounding. Rows with no other are yellow.")
  List<String> accept = new ArrayList<>();

  @Option(
      names = "--settle",
      paramLabel = "TIME",
      description =
          "For live tables: wait so long, such as 30s, and read the differing keys again.")
  @Nullable String settle;

  @Option(names = "--no-causes", description = "Do not look for why rows differ.")
  boolean noCauses;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "How many differing rows to show (default: " + Rules.DEFAULT_SAMPLES + ").")
  int samples = Rules.DEFAULT_SAMPLES;

  @Option(
      names = "--metrics",
      description = "Add each column's NULL count, sum, average, extremes or checksum.")
  boolean metrics;

  @Option(
      names = "--xor-md5",
      paramLabel = "COLUMN[=CHARSET]",
      mapFallbackValue = "UTF-8",
      hideParamSyntax = true,
      description = "Add the classic checksum of a text column to the metrics.")
  Map<String, String> xorMd5 = new LinkedHashMap<>();

  Rules rules() {
    Map<String, String> charsets = new LinkedHashMap<>();
    for (String entry : charset) {
      int sign = entry.lastIndexOf('=');
      if (sign >= 0) {
        charsets.put(entry.substring(0, sign), entry.substring(sign + 1));
      }
    }
    return new Rules(
        names(key),
        null,
        new Extent(
            Depth.parse(depth),
            sample == null ? null : Extent.parseSample(sample),
            new Both<>(filters(sourceWhere), filters(targetWhere)),
            IntStream.range(0, stated.size())
                .mapToObj(i -> RuleReader.parse("rule " + (i + 1), stated.get(i)))
                .toList(),
            false),
        rename,
        new ColumnRules(
            names(exclude),
            parsed(tolerance, Tolerance::parse),
            names(trim),
            names(ignoreCase),
            names(emptyIsNull),
            parsed(precision, Loose::parseTick),
            parsed(scale, Loose::parseScale),
            names(exact)),
        new Both<>(sourceSql, targetSql),
        charsets,
        xorMd5,
        new Handling(
            names(mask),
            accept.stream().map(RuleOptions::acceptance).toList(),
            settle == null ? null : Durations.parse(settle),
            !noCauses),
        samples,
        metrics || !xorMd5.isEmpty());
  }

  /** The charset that is stated for no column in particular. */
  @Nullable String platformCharset() {
    return charset.stream()
        .filter(entry -> !entry.contains("="))
        .map(Rules::charset)
        .reduce((a, last) -> last)
        .orElse(null);
  }

  private List<String> filters(@Nullable String own) {
    return Stream.concat(Stream.ofNullable(where), Stream.ofNullable(own)).toList();
  }

  private static Acceptance acceptance(String entry) {
    int sign = entry.lastIndexOf('=');
    if (sign < 0) {
      throw new Problem("write --accept as COLUMN=CAUSE, such as amount=rounding");
    }
    return new Acceptance(
        entry.substring(0, sign), Acceptance.parseCause(entry.substring(sign + 1)), null, null);
  }

  private static List<String> names(List<String> typed) {
    return typed.stream().map(String::strip).toList();
  }

  private static <T> Map<String, T> parsed(Map<String, String> texts, Function<String, T> parse) {
    Map<String, T> values = new LinkedHashMap<>();
    texts.forEach((column, text) -> values.put(column, parse.apply(text)));
    return values;
  }
}
