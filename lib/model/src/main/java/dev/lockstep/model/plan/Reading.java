package dev.lockstep.model.plan;

import java.util.Map;

/**
 * How a check reads one side's columns, by their names on that side.
 *
 * @param sql the expression that stands for a column
 * @param charset of text that was stored byte for byte, in a column that takes any byte
 */
public record Reading(Map<String, String> sql, Map<String, String> charset) {
  public static final Reading PLAIN = new Reading(Map.of(), Map.of());
}
