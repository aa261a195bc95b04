package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.file.FileOptions.DateOrder;
import dev.lockstep.platforms.row.CellWriter;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one file writes dates and times. Its date order is stated, or shown by a day above 12. */
final class TimeSpelling {
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?|(\\d\\d)(\\d\\d))(?!\\d)");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})(?!\\d)");
  private static final Pattern MONTH_NAMED =
      Pattern.compile(
          "(?:(\\d\\d?)[- ]?([A-Za-z]{3,9})\\.?[- ]?|([A-Za-z]{3,9})\\.? (\\d\\d?),?"
              + " )(\\d{4})(?!\\d)");
  private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?[-/. ]\\w+[-/. ]\\d\\d(?!\\d)");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?:T|,? +)?(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:[ \u202F]?([AP])M)?"
              + " ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d(?::\\d\\d)?)?)?");

  /** MySQL's times are also durations. */
  private static final Pattern DURATION = Pattern.compile("-?\\d{2,3}:\\d\\d:\\d\\d(\\.\\d+)?");

  private static final List<String> UTC_SUFFIXES = List.of("Z", "+00", "+00:00");

  private final ZoneId zone;
  private final @Nullable DateOrder stated;
  private @Nullable DateOrder order;

  /** The zone is that of the file's zoneless times. */
  TimeSpelling(@Nullable DateOrder stated, ZoneId zone) {
    this.stated = stated;
    this.zone = zone;
    order = stated;
  }

  void learn(String text) {
    if (order == null && !isIso(text, text.length())) {
      Matcher date = YEAR_LAST.matcher(text);
      if (date.lookingAt()
          && !date.group(2).equals(".")
          && (number(date, 1) > 12) != (number(date, 3) > 12)) {
        order = number(date, 1) > 12 ? DateOrder.DMY : DateOrder.MDY;
      }
    }
  }

  void write(Column column, String text, CellWriter cell) {
    try {
      if (column.family() == Family.TIME) {
        writeTime(text, cell);
      } else if (!writeIso(column, text, cell)) {
        writeTimestamp(column, text, cell);
      }
    } catch (DateTimeException e) {
      throw new BadValue(text, "is no time on the calendar: " + e.getMessage());
    }
  }

  /** The usual cases, which need no zone's rules. A zero date stays the odd value that it is. */
  private boolean writeIso(Column column, String text, CellWriter cell) {
    boolean zoned = column.family() == Family.INSTANT;
    if (isIso(text, text.length()) && (!zoned || zone.equals(ZoneOffset.UTC))) {
      cell.text(text);
      return true;
    }
    for (String suffix : UTC_SUFFIXES) {
      int end = text.length() - suffix.length();
      if (text.endsWith(suffix) && isIso(text, end) && column.zone().equals(ZoneOffset.UTC)) {
        cell.text(text.substring(0, end));
        return true;
      }
    }
    return false;
  }

  private static boolean isIso(String text, int end) {
    if ((end != 10 && end < 19) || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return false;
    }
    for (int i = 20; i < end; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return end == 10
        || (text.charAt(13) == ':'
            && text.charAt(16) == ':'
            && (end == 19 || text.charAt(19) == '.'));
  }

  private void writeTimestamp(Column column, String text, CellWriter cell) {
    if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("-infinity")) {
      cell.odd(Names.fold(text));
      return;
    }
    Day day = day(text);
    LocalDateTime time = day.date().atStartOfDay();
    ZoneId own = null;
    if (day.end() < text.length()) {
      Matcher clock = CLOCK.matcher(text).region(day.end(), text.length());
      if (!clock.matches()) {
        throw BadValue.isNo("date or timestamp", text);
      }
      time = day.date().atTime(clock(clock));
      own = offset(clock);
    }
    if (own != null || column.family() == Family.INSTANT) {
      time =
          LocalDateTime.ofInstant(
              time.atZone(requireNonNullElse(own, zone)).toInstant(), column.zone());
    }
    moment(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND), text, cell);
  }

  private static void writeTime(String text, CellWriter cell) {
    if (DURATION.matcher(text).matches()) {
      cell.text(text);
      return;
    }
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      throw BadValue.isNo("time", text);
    }
    LocalTime time =
        clock(clock)
            .minusSeconds(requireNonNullElse(offset(clock), ZoneOffset.UTC).getTotalSeconds());
    moment(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND), text, cell);
  }

  /** Digits below the microsecond are in no column, so they are a difference. */
  private static void moment(long second, int nano, String text, CellWriter cell) {
    if (nano % 1000 == 0) {
      cell.moment(second, nano / 1000);
    } else {
      cell.odd(text);
    }
  }

  /** A date at the start of a text, and where it ends. */
  private record Day(LocalDate date, int end) {
    Day(int year, int month, int day, Matcher match) {
      this(LocalDate.of(year, month, day), match.end());
    }
  }

  private Day day(String text) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.lookingAt()) {
      int month = date.group(2) != null ? 2 : 4;
      return new Day(number(date, 1), number(date, month), number(date, month + 1), date);
    }
    if (date.usePattern(YEAR_LAST).lookingAt()) {
      boolean dayFirst = dayFirst(text, date);
      return new Day(
          number(date, 4), number(date, dayFirst ? 3 : 1), number(date, dayFirst ? 1 : 3), date);
    }
    if (date.usePattern(MONTH_NAMED).lookingAt()) {
      boolean dayFirst = date.group(1) != null;
      String name = date.group(dayFirst ? 2 : 3).toUpperCase(Locale.ROOT);
      for (Month month : Month.values()) {
        if (month.name().startsWith(name)) {
          return new Day(number(date, 5), month.getValue(), number(date, dayFirst ? 1 : 4), date);
        }
      }
    }
    throw SHORT_YEAR.matcher(text).lookingAt()
        ? new BadValue(text, "does not say its century; save the file with years of four digits")
        : BadValue.isNo("date or timestamp", text);
  }

  /** Those who part a date with points put the day first. */
  private boolean dayFirst(String text, Matcher date) {
    if (date.group(2).equals(".")) {
      return stated != DateOrder.MDY;
    }
    learn(text);
    if (order == null && number(date, 1) != number(date, 3)) {
      throw new BadValue(
          text,
          "may have the day or the month first; " + FileOptions.advice("dates=dmy", "dates=mdy"));
    }
    return order != DateOrder.MDY;
  }

  private static LocalTime clock(Matcher clock) {
    int hour = number(clock, 1);
    if (clock.group(5) != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (clock.group(5).equalsIgnoreCase("P") ? 12 : 0);
    }
    String fraction = requireNonNullElse(clock.group(4), "");
    return LocalTime.of(
        hour,
        number(clock, 2),
        clock.group(3) == null ? 0 : number(clock, 3),
        Integer.parseInt(fraction + "0".repeat(9 - fraction.length())));
  }

  private static @Nullable ZoneOffset offset(Matcher clock) {
    String offset = clock.group(6);
    if (offset == null) {
      return null;
    }
    return Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset);
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
