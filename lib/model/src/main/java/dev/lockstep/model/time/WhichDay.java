package dev.lockstep.model.time;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The slice that goes with a time. */
public enum WhichDay {
  NONE,
  TODAY,
  YESTERDAY,
  PREVIOUS_BUSINESS_DAY;

  public static WhichDay parse(String text) {
    return Names.find(text.strip().replaceAll("[- ]", "_"), List.of(values()), WhichDay::name)
        .orElseThrow(() ->
            new Problem(
                "slice must be none, today, yesterday or previous-business-day, not '"
                    + text
                    + "'"));
  }

  public Optional<String> slice(LocalDate today, BusinessCalendar calendar) {
    Optional<LocalDate> day =
        switch (this) {
          case NONE -> Optional.empty();
          case TODAY -> Optional.of(today);
          case YESTERDAY -> Optional.of(today.minusDays(1));
          case PREVIOUS_BUSINESS_DAY -> Optional.of(calendar.before(today));
        };
    return day.map(LocalDate::toString);
  }
}
