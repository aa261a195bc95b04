package dev.lockstep.model.plan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is done to a column's values on both sides before they are compared.
 *
 * @param trim drops the blanks at both ends of text
 * @param scale the decimal places to which numbers are rounded, half away from zero
 * @param tick the microseconds to which times are cut; 0 if they are not
 */
public record Loose(
    boolean trim, boolean ignoreCase, boolean emptyIsNull, @Nullable Integer scale, long tick) {
  public static final Loose EXACT = new Loose(false, false, false, null, 0);

  private static final List<String> PRECISIONS =
      List.of("6", "5", "4", "3", "2", "1", "0", "second", "minute", "hour", "day");
  private static final List<Long> TICKS =
      List.of(
          1L,
          10L,
          100L,
          1_000L,
          10_000L,
          100_000L,
          1_000_000L,
          1_000_000L,
          60_000_000L,
          3_600_000_000L,
          86_400_000_000L);

  /** Reads the digits of a second that count, or a unit. */
  public static long parseTick(String text) {
    int index = PRECISIONS.indexOf(Names.fold(text.strip()));
    if (index < 0) {
      throw new Problem(
          "'" + text + "' is not a precision: write day, hour, minute, second, or 0 to 6 digits");
    }
    return TICKS.get(index);
  }

  public static int parseScale(String text) {
    if (!text.strip().matches("[12]?\\d|30")) {
      throw new Problem("'" + text + "' is not a scale: write 0 to 30 decimal places");
    }
    return Integer.parseInt(text.strip());
  }

  public boolean changesText() {
    return trim || ignoreCase || emptyIsNull;
  }

  /** What SQL must be able to do to apply this. */
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    if (trim || emptyIsNull) {
      features.add(emptyIsNull ? Feature.EMPTY_IS_NULL : Feature.TRIM);
    }
    if (ignoreCase) {
      features.add(Feature.IGNORE_CASE);
    }
    if (scale != null) {
      features.add(Feature.SCALE);
    }
    if (tick > 0) {
      features.add(Feature.PRECISION);
    }
    return features;
  }

  /** As the rules are named in the config. */
  public String text() {
    return Stream.of(
            trim ? "trim" : "",
            ignoreCase ? "ignore_case" : "",
            emptyIsNull ? "empty_is_null" : "",
            scale == null ? "" : "scale " + scale,
            tick == 0 ? "" : "precision " + PRECISIONS.get(TICKS.lastIndexOf(tick)))
        .filter(word -> !word.isEmpty())
        .collect(joining(", "));
  }
}
