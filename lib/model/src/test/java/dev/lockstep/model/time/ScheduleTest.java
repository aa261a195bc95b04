package dev.lockstep.model.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Problem;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final BusinessCalendar BANK =
      new BusinessCalendar(
          Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY),
          Set.of(LocalDate.parse("2027-01-04")),
          Set.of(LocalDate.parse("2027-01-09")));

  private static List<String> times(Schedule schedule, String from, int count) {
    return Stream.iterate(Instant.parse(from), time -> schedule.after(time).orElseThrow())
        .skip(1)
        .limit(count)
        .map(time -> time + schedule.slice(time).map(day -> " " + day).orElse(""))
        .toList();
  }

  @Test
  void itKeepsToBusinessDaysInItsZone() {
    var schedule =
        new Schedule("0 6 * * *", ZoneId.of("Asia/Shanghai"), BANK, WhichDay.PREVIOUS_BUSINESS_DAY);
    assertThat(times(schedule, "2027-01-01T00:00:00Z", 1))
        .containsExactly("2027-01-04T22:00:00Z 2027-01-01");
    assertThat(times(schedule, "2027-01-08T00:00:00Z", 2))
        .containsExactly("2027-01-08T22:00:00Z 2027-01-08", "2027-01-10T22:00:00Z 2027-01-09");
  }

  @ParameterizedTest
  @CsvSource({"2027-03-27T12:00:00Z", "2027-10-30T12:00:00Z"})
  void aDailyTimeComesOnceWhenTheClocksChange(String from) {
    var schedule =
        new Schedule(
            "30 2 * * *",
            ZoneId.of("Europe/Berlin"),
            BusinessCalendar.EVERY_DAY,
            WhichDay.YESTERDAY);
    LocalDate day = LocalDate.parse(from.substring(0, 10));
    assertThat(times(schedule, from, 3))
        .map(time -> time.substring(time.indexOf(' ') + 1))
        .containsExactly(day.toString(), day.plusDays(1).toString(), day.plusDays(2).toString());
  }

  @Property(seed = "1", tries = 40)
  void theTimeBeforeOneIsTheOneThatItCameAfter(
      @ForAll @IntRange(max = 40_000_000) int seconds, @ForAll boolean dense) {
    var schedule =
        new Schedule(
            dense ? "0,10,20 * 6 * * *" : "30 2 * * *",
            ZoneId.of("Europe/Berlin"),
            BANK,
            WhichDay.NONE);
    Instant one =
        schedule.after(Instant.parse("2027-01-01T00:00:00Z").plusSeconds(seconds)).orElseThrow();
    assertThat(schedule.after(one).flatMap(schedule::before)).contains(one);
    assertThat(schedule.before(one.plusNanos(1))).contains(one);
  }

  @ParameterizedTest
  @ValueSource(strings = {"daily", "61 * * * *", "0 0 30 2 *", ""})
  void whatNeverComesIsRefused(String cron) {
    assertThatThrownBy(() -> Schedule.checked(cron)).isInstanceOf(Problem.class);
  }

  @ParameterizedTest
  @CsvSource({
    "22:00-06:00, 23:00,",
    "22:00-06:00, 05:59,",
    "22:00-06:00, 06:00, 2027-01-04T22:00:00Z",
    "1:00-5:00, 05:00, 2027-01-05T01:00:00Z",
    "00:00-24:00, 12:00,"
  })
  void hoursMayPassMidnight(String hours, String time, String opening) {
    assertThat(
            Hours.parse(hours)
                .opening(ZonedDateTime.parse("2027-01-04T" + time + "Z"))
                .map(Instant::toString)
                .orElse(null))
        .isEqualTo(opening);
  }
}
