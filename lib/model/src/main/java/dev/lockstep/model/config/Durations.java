package dev.lockstep.model.config;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them. */
public final class Durations {
  private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,6})\\s*([smhd])");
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

  private Durations() {}

  public static Duration parse(String text) {
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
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
