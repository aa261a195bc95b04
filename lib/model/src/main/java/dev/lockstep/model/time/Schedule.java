package dev.lockstep.model.time;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.lockstep.model.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.LongPredicate;

/** The times of a cron expression that fall on a calendar's business days, each with its slice. */
public record Schedule(String cron, ZoneId zone, BusinessCalendar calendar, WhichDay day) {
  private static final int YEARS_SEARCHED = 8;

  /** Throws unless it is a cron expression with a time to come. */
  public static String checked(String cron) {
    try {
      if (times(cron).nextExecution(ZonedDateTime.now(ZoneOffset.UTC)).isPresent()) {
        return cron;
      }
    } catch (IllegalArgumentException e) {
      throw new Problem(
          "'" + cron + "' is not a cron expression such as '0 6 * * 1-5'", e.getMessage());
    }
    throw new Problem("the time '" + cron + "' never comes");
  }

  /**
   * By the wall clock: a time that daylight saving skips comes an hour late, and one that it
   * repeats comes once.
   */
  public Optional<Instant> after(Instant time) {
    ExecutionTime times = times(cron);
    ZonedDateTime wall =
        LocalDateTime.ofInstant(time, zone).truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC);
    ZonedDateTime end = wall.plusYears(YEARS_SEARCHED);
    for (Optional<ZonedDateTime> found = times.nextExecution(wall);
        found.filter(end::isAfter).isPresent();
        found = times.nextExecution(wall)) {
      ZonedDateTime next = found.orElseThrow();
      Instant instant = next.toLocalDateTime().atZone(zone).toInstant();
      boolean worked = calendar.isWorked(next.toLocalDate());
      if (worked && instant.isAfter(time)) {
        return Optional.of(instant);
      }
      wall = worked ? next : next.truncatedTo(ChronoUnit.DAYS).plusDays(1).minusSeconds(1);
    }
    return Optional.empty();
  }

  /**
   * The last of its times that is earlier than one. It is sought through {@link #after}, so that
   * the two agree.
   */
  public Optional<Instant> before(Instant time) {
    LongPredicate holdsOne =
        seconds -> after(time.minusSeconds(seconds)).filter(time::isAfter).isPresent();
    long far = 1;
    while (!holdsOne.test(far)) {
      far *= 2;
      if (far > ChronoUnit.YEARS.getDuration().toSeconds() * YEARS_SEARCHED) {
        return Optional.empty();
      }
    }
    for (long near = far / 2; near + 1 < far; ) {
      long middle = (near + far) / 2;
      if (holdsOne.test(middle)) {
        far = middle;
      } else {
        near = middle;
      }
    }
    return after(time.minusSeconds(far));
  }

  public Optional<String> slice(Instant time) {
    return day.slice(LocalDate.ofInstant(time, zone), calendar);
  }

  /** A sixth field, in front, is the second. */
  private static ExecutionTime times(String cron) {
    CronType type = cron.strip().split("\\s+", -1).length == 6 ? CronType.SPRING53 : CronType.UNIX;
    return ExecutionTime.forCron(
        new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type)).parse(cron));
  }
}
