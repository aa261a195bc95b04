package dev.lockstep.model.plan;

import java.util.Map;
import java.util.Set;

/**
 * What a catalog knows of a schema's tables beside their columns, by their bare names.
 *
 * @param rows estimates, for the tables that have any
 * @param notNull the columns that are declared so
 */
public record Survey(Map<String, Long> rows, Map<String, Set<String>> notNull) {
  public static final Survey NONE = new Survey(Map.of(), Map.of());
}
