package dev.lockstep.model.plan;

import dev.lockstep.model.value.Family;

/** A column as its platform describes it. The type is in the engine's own words. */
public record Column(String name, String type, Family family) {

  /** A type without its length or precision. */
  public static String baseType(String type) {
    int open = type.indexOf('(');
    int close = type.lastIndexOf(')');
    return open < 0 || close < open ? type : type.substring(0, open) + type.substring(close + 1);
  }

  public String baseType() {
    return baseType(type);
  }
}
