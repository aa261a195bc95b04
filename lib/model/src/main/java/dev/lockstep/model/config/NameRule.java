package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.TableName;
import java.util.List;
import java.util.Optional;

/**
 * Two table names with a star in each, such as {@code sales.*} and {@code ods.s_*}. Tables pair
 * where the stars stand for the same text, their stem, without regard to case.
 *
 * @param onePlatform whether both sides' tables are on the same one
 */
public record NameRule(Both<TableName> patterns, boolean onePlatform) {
  public static NameRule parse(Both<String> patterns, boolean onePlatform) {
    for (String pattern : List.of(patterns.source(), patterns.target())) {
      if (!isPattern(pattern) || pattern.indexOf('*') != pattern.lastIndexOf('*')) {
        throw new Problem(
            "'" + pattern + "' must have one star, in its last part, as in 'sales.*' or 'ods_*'");
      }
    }
    return new NameRule(patterns.map(TableName::parse), onePlatform);
  }

  /**
   * As init takes them: one pattern for both sides, or two with an equals sign between. None stands
   * for all tables.
   */
  public static List<NameRule> parseAll(List<String> rules, boolean onePlatform) {
    return (rules.isEmpty() ? List.of("*") : rules)
        .stream()
            .map(rule -> rule.split("=", 2))
            .map(halves -> parse(new Both<>(halves[0], halves[halves.length - 1]), onePlatform))
            .toList();
  }

  /** A star in double quotes is part of a name. */
  public static boolean isPattern(String table) {
    return TableName.parse(table).name().contains("*") && !table.endsWith("\"");
  }

  /** What the star stands for in a table's bare name. */
  public Optional<String> stem(Side side, String name) {
    // Beside new_*, the table new_orders is a copy, and no source with a copy of its own.
    boolean shared =
        onePlatform && patterns.source().qualifier().equals(patterns.target().qualifier());
    Optional<String> other = shared ? match(side.other(), name) : Optional.empty();
    return match(side, name)
        .filter(stem -> other.filter(it -> it.length() < stem.length()).isEmpty());
  }

  public TableName table(Side side, String stem) {
    TableName pattern = patterns.get(side);
    return pattern.sibling(pattern.name().replace("*", stem));
  }

  private Optional<String> match(Side side, String name) {
    String[] ends = Names.fold(patterns.get(side).name()).split("\\*", -1);
    String folded = Names.fold(name);
    return folded.length() > ends[0].length() + ends[1].length()
            && folded.startsWith(ends[0])
            && folded.endsWith(ends[1])
        ? Optional.of(folded.substring(ends[0].length(), folded.length() - ends[1].length()))
        : Optional.empty();
  }
}
