package dev.lockstep.model.plan;

import dev.lockstep.model.value.Family;
import java.util.regex.Pattern;

/** A column as its platform describes it. The type is in the engine's own words. */
public record Column(String name, String type, Family family) {
  private static final Pattern SIZE = Pattern.compile("(?s)\\(.*\\)");

  /** A type without its length or precision. */
  public static String baseType(String type) {
    return SIZE.matcher(type).replaceFirst("");
  }

  public String baseType() {
    return baseType(type);
  }
}
