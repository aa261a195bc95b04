package dev.lockstep.model.config;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.time.BusinessCalendar;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.time.Schedule;
import dev.lockstep.model.time.WhichDay;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the {@code calendars}, and the schedules that name them. */
final class Timing {
  private final Map<String, BusinessCalendar> calendars = new HashMap<>();

  Timing(Yaml section) {
    section
        .entries()
        .forEach((name, node) -> {
          node.allow("weekend", "holidays", "workdays");
          Set<DayOfWeek> weekend =
              node.get("weekend").present()
                  ? all(node.get("weekend"), Timing::weekday)
                  : Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
          Set<LocalDate> holidays = all(node.get("holidays"), DayFormat::parseDay);
          Set<LocalDate> workdays = all(node.get("workdays"), DayFormat::parseDay);
          calendars.put(name, node.within(() -> new BusinessCalendar(weekend, holidays, workdays)));
        });
  }

  Optional<Schedule> schedule(Yaml node) {
    if (!node.present()) {
      return Optional.empty();
    }
    node.allow("cron", "zone", "calendar", "slice");
    return Optional.of(
        new Schedule(
            node.require("cron").as(Schedule::checked).orElseThrow(),
            node.get("zone").as(Config::zone).orElse(ZoneOffset.UTC),
            node.get("calendar").as(this::calendar).orElse(BusinessCalendar.EVERY_DAY),
            node.get("slice").as(WhichDay::parse).orElse(WhichDay.NONE)));
  }

  private BusinessCalendar calendar(String name) {
    return Optional.ofNullable(calendars.get(name))
        .orElseThrow(() ->
            new Problem(
                "there is no calendar '"
                    + name
                    + "' under calendars"
                    + Names.hint(name, calendars.keySet())));
  }

  private static <T> Set<T> all(Yaml list, Function<String, T> parse) {
    return list.items().stream()
        .flatMap(item -> item.as(parse).stream())
        .collect(Collectors.toSet());
  }

  private static DayOfWeek weekday(String name) {
    return Stream.of(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && Names.fold(day.name()).startsWith(Names.fold(name)))
        .findFirst()
        .orElseThrow(() -> new Problem("'" + name + "' is no day of the week: write it like sat"));
  }
}
