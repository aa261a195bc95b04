package dev.lockstep.compare.cause;

import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times cut or rounded to a coarser unit. */
record TimePrecision(Unit unit, boolean rounded) implements Alteration {
  enum Unit {
    DAY("the day", 86_400_000_000L),
    HOUR("the hour", 3_600_000_000L),
    MINUTE("the minute", 60_000_000),
    SECOND("the second", 1_000_000),
    MILLISECOND("the millisecond", 1000),
    TENTH("1 digit of a second", 100_000),
    HUNDREDTH("2 digits of a second", 10_000),
    FOUR_DIGITS("4 digits of a second", 100),
    FIVE_DIGITS("5 digits of a second", 10),
    MICROSECOND("the microsecond", 1);

    private final String words;
    private final long micros;

    Unit(String words, long micros) {
      this.words = words;
      this.micros = micros;
    }
  }

  /** A time with nanoseconds is kept as its text. */
  private static final Pattern NANOSECONDS =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d\\.\\d{7,9})");

  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return target instanceof Value.Moment moment
        ? Stream.of(Unit.values())
            .filter(unit -> past(moment, unit) == 0)
            .flatMap(
                unit -> Stream.of(new TimePrecision(unit, false), new TimePrecision(unit, true)))
        : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.TIME_PRECISION;
  }

  @Override
  public Value apply(Value source) {
    if (source instanceof Value.Moment moment) {
      return coarse(moment, 0);
    }
    Matcher parts = NANOSECONDS.matcher(source instanceof Value.Text text ? text.text() : "");
    try {
      LocalDateTime time =
          parts.matches() ? LocalDateTime.parse(parts.group(1) + "T" + parts.group(2)) : null;
      return time == null
          ? source
          : coarse(
              new Value.Moment(
                  time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.MICRO_OF_SECOND)),
              time.get(ChronoField.NANO_OF_SECOND) % 1000);
    } catch (DateTimeParseException e) {
      return source;
    }
  }

  @Override
  public double surprise() {
    return unit.micros <= 10 ? 3 : 8;
  }

  @Override
  public double cost() {
    return 3;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is " + (rounded ? "rounded" : "cut") + " to " + unit.words;
  }

  @Override
  public String advice(Plan.Pair column) {
    return Wording.widen(column, "look for a cast or a format that drops the rest");
  }

  private Value coarse(Value.Moment moment, int nanos) {
    long past = past(moment, unit);
    long micro =
        moment.micro()
            - past
            + (rounded && past * 1000 + nanos >= unit.micros * 500 ? unit.micros : 0);
    return new Value.Moment(
        moment.second() + Math.floorDiv(micro, Times.MICROS_A_SECOND),
        Math.floorMod(micro, Times.MICROS_A_SECOND));
  }

  private static long past(Value.Moment moment, Unit unit) {
    return (Math.floorMod(moment.second(), (long) Times.SECONDS_A_DAY) * Times.MICROS_A_SECOND
            + moment.micro())
        % unit.micros;
  }
}
