package dev.lockstep.compare.cause;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times moved by a constant, or by a zone's offset at each time.
 *
 * @param seconds added to each time; with a zone, 1 or -1 for the direction
 * @param wraps whether the values are times of day
 */
record TimeShift(long seconds, @Nullable String zone, boolean wraps) implements Alteration {
  private static final int QUARTER_HOUR = 900;
  private static final int FARTHEST = 26 * 3600;

  /** One for each set of daylight-saving rules and offsets that many people have lived under. */
  private static final List<String> ZONES =
      List.of(
          "America/New_York",
          "America/Chicago",
          "America/Denver",
          "America/Los_Angeles",
          "America/Anchorage",
          "America/Halifax",
          "America/St_Johns",
          "America/Mexico_City",
          "America/Sao_Paulo",
          "America/Santiago",
          "Europe/London",
          "Europe/Berlin",
          "Europe/Athens",
          "Europe/Moscow",
          "Europe/Istanbul",
          "Africa/Cairo",
          "Africa/Casablanca",
          "Asia/Jerusalem",
          "Asia/Tehran",
          "Asia/Shanghai",
          "Australia/Adelaide",
          "Australia/Sydney",
          "Australia/Lord_Howe",
          "Pacific/Auckland");

  /** The shift by the nearest quarter of an hour. */
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    if (!(source instanceof Value.Moment from && target instanceof Value.Moment to)) {
      return Stream.empty();
    }
    boolean wraps = column.kind() == Kind.TIME;
    long shift = Math.round((double) (to.second() - from.second()) / QUARTER_HOUR) * QUARTER_HOUR;
    long half = Times.SECONDS_A_DAY / 2;
    long seconds = wraps ? half - Math.floorMod(half - shift, 2 * half) : shift;
    return Stream.<Alteration>of(new TimeShift(seconds, null, wraps))
        .filter(_ -> seconds != 0 && Math.abs(seconds) <= FARTHEST);
  }

  /** The zones that have this offset at some time of the year, in either direction. */
  Stream<Alteration> zones(Value example) {
    if (wraps || !(example instanceof Value.Moment moment)) {
      return Stream.empty();
    }
    return ZONES.stream()
        .<Alteration>flatMap(
            name -> Stream.of(new TimeShift(1, name, false), new TimeShift(-1, name, false)))
        .filter(zoned -> zoned.apply(moment).equals(apply(moment)));
  }

  @Override
  public CauseKind kind() {
    return CauseKind.TIME_SHIFT;
  }

  @Override
  public Value apply(Value source) {
    if (!(source instanceof Value.Moment moment)) {
      return source;
    }
    long second =
        moment.second()
            + (zone == null ? seconds : seconds * offset(ZoneId.of(zone), moment.second()));
    return new Value.Moment(
        wraps ? Math.floorMod(second, (long) Times.SECONDS_A_DAY) : second, moment.micro());
  }

  /** A local time in a repeated or a skipped hour has two readings. */
  @Override
  public boolean explains(Plan.Pair column, Value source, Value target) {
    return apply(source).equals(target)
        || (zone != null && new TimeShift(-seconds, zone, false).apply(target).equals(source));
  }

  @Override
  public double surprise() {
    return seconds % Times.SECONDS_A_DAY == 0 ? 3 : 8;
  }

  @Override
  public double cost() {
    return zone == null ? 4 : 8;
  }

  @Override
  public String finding(Plan.Pair column) {
    if (zone != null) {
      return "is in UTC on the "
          + (seconds > 0 ? "source" : "target")
          + " and in a local time with daylight saving, such as that of "
          + zone
          + ", on the "
          + (seconds > 0 ? "target" : "source")
          + ",";
    }
    long minutes = Math.abs(seconds) / 60;
    String span =
        Stream.of(Words.count(minutes / 60, "hour"), Words.count(minutes % 60, "minute"))
            .filter(part -> !part.startsWith("0 "))
            .collect(joining(" "));
    return "is "
        + (column.kind() == Kind.DATE && minutes == 24 * 60 ? "a day" : span)
        + (seconds > 0 ? " later" : " earlier")
        + " on the target";
  }

  @Override
  public String advice(Plan.Pair column) {
    if (column.kind() == Kind.DATE) {
      return "look for a date that was taken in another time zone";
    }
    return column.columns().source().family() != column.columns().target().family()
            && column.kind() == Kind.INSTANT
        ? "the zoneless side stores local time, so set its platform's zone"
        : "one side stores local time, so check the time zone of the load's session";
  }

  private long offset(ZoneId id, long second) {
    return (seconds > 0
            ? id.getRules().getOffset(Instant.ofEpochSecond(second))
            : id.getRules().getOffset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC)))
        .getTotalSeconds();
  }
}
