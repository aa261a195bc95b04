package dev.lockstep.model.profile;

import dev.lockstep.model.value.Tolerance;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table should hold.
 *
 * @param conditions SQL that no row may make false, each by its name
 */
public record Expectations(
    Range rows, Map<String, OfColumn> columns, Map<String, String> conditions) {
  public static final Expectations NONE = new Expectations(Range.ANY, Map.of(), Map.of());

  /**
   * Of numbers, or of times in ISO form. A time's limit holds as far as it is written, so a date
   * takes in its whole day.
   */
  public record Range(@Nullable String min, @Nullable String max) {
    public static final Range ANY = new Range(null, null);
  }

  /**
   * Of one column.
   *
   * @param values all that it may hold beside NULL, if that is limited
   * @param nulls how many rows, or what share of them, may be NULL
   */
  public record OfColumn(@Nullable List<String> values, Range range, @Nullable Tolerance nulls) {}
}
