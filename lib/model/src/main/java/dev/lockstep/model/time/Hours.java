package dev.lockstep.model.time;

import dev.lockstep.model.Problem;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of each day, which may pass midnight. */
public record Hours(LocalTime from, LocalTime until) {
  public static Hours parse(String text) {
    Matcher parts =
        Pattern.compile(
                "\\s*([01]?\\d|2[0-3]):([0-5]\\d)\\s*-\\s*([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)\\s*")
            .matcher(text);
    if (!parts.matches()) {
      throw new Problem("'" + text + "' is not a part of the day: write it like 22:00-06:00");
    }
    IntFunction<LocalTime> time =
        group ->
            LocalTime.of(
                Integer.parseInt(parts.group(group)) % 24,
                Integer.parseInt(parts.group(group + 1)));
    return new Hours(time.apply(1), time.apply(3));
  }

  /** Empty if it is within them now. */
  public Optional<Instant> opening(ZonedDateTime now) {
    boolean begun = !now.toLocalTime().isBefore(from);
    boolean ended = !now.toLocalTime().isBefore(until);
    return (from.isBefore(until) ? begun && !ended : begun || !ended)
        ? Optional.empty()
        : Optional.of(
            now.toLocalDate()
                .plusDays(begun ? 1 : 0)
                .atTime(from)
                .atZone(now.getZone())
                .toInstant());
  }
}
