package dev.lockstep.model.time;

import dev.lockstep.model.Problem;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The business days. The workdays are those on a weekend that are worked. */
public record BusinessCalendar(
    Set<DayOfWeek> weekend, Set<LocalDate> holidays, Set<LocalDate> workdays) {
  public static final BusinessCalendar EVERY_DAY =
      new BusinessCalendar(Set.of(), Set.of(), Set.of());

  public BusinessCalendar {
    if (weekend.size() == DayOfWeek.values().length) {
      throw new Problem("the weekend cannot be the whole week");
    }
    weekend = new TreeSet<>(weekend);
    holidays = new TreeSet<>(holidays);
    workdays = new TreeSet<>(workdays);
  }

  public boolean isWorked(LocalDate day) {
    return workdays.contains(day)
        || !(holidays.contains(day) || weekend.contains(day.getDayOfWeek()));
  }

  public LocalDate before(LocalDate day) {
    return Stream.iterate(day.minusDays(1), it -> it.minusDays(1))
        .filter(this::isWorked)
        .findFirst()
        .orElseThrow();
  }
}
