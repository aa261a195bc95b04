package dev.lockstep.model.plan;

import dev.lockstep.model.value.Family;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column as its platform describes it. The type is in the engine's own words. */
public record Column(String name, String type, Family family) {

  private static final Pattern SHORT_DECIMAL =
      Pattern.compile("decimal\\((?:1[0-8]|\\d), ?(\\d+)\\)");

  /** A type without its length or precision. */
  public static String baseType(String type) {
    int open = type.indexOf('(');
    int close = type.lastIndexOf(')');
    return open < 0 || close < open ? type : type.substring(0, open) + type.substring(close + 1);
  }

  /** The scale, for a standard type of number whose digits all fit in a long. */
  public Optional<Integer> scaleInALong() {
    Matcher decimal = SHORT_DECIMAL.matcher(type);
    return decimal.matches()
        ? Optional.of(Integer.parseInt(decimal.group(1)))
        : Optional.of(0).filter(unused -> type.matches("boolean|(tiny|small|big)int|integer"));
  }

  public String baseType() {
    return baseType(type);
  }
}
