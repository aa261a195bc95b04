package dev.lockstep.model.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;

/** The spelling of dates and times: ISO 8601, proleptic, with a blank before the time. */
public final class Times {
  public static final int SECONDS_A_DAY = 86_400;
  public static final int MICROS_A_SECOND = 1_000_000;

  private Times() {}

  public static String show(Value.Moment moment, Kind kind) {
    if (kind == Kind.TIME) {
      long micros = moment.second() * MICROS_A_SECOND + moment.micro();
      return (micros < 0 ? "-" : "") + clock(Math.abs(micros));
    }
    String day = LocalDate.ofEpochDay(Math.floorDiv(moment.second(), SECONDS_A_DAY)).toString();
    long micros =
        Math.floorMod(moment.second(), (long) SECONDS_A_DAY) * MICROS_A_SECOND + moment.micro();
    if (kind == Kind.DATE && micros == 0) {
      return day;
    }
    return day + " " + clock(micros) + (kind == Kind.INSTANT ? "Z" : "");
  }

  public static BigDecimal seconds(Value.Moment moment) {
    return BigDecimal.valueOf(moment.second()).add(BigDecimal.valueOf(moment.micro(), 6));
  }

  public static Value.Moment ofSeconds(BigDecimal seconds) {
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return new Value.Moment(
        whole.longValue(), seconds.subtract(whole).movePointRight(6).intValue());
  }

  private static String clock(long micros) {
    long seconds = micros / MICROS_A_SECOND;
    String text =
        twoDigits(seconds / 3600)
            + ":"
            + twoDigits(seconds / 60 % 60)
            + ":"
            + twoDigits(seconds % 60);
    long fraction = micros % MICROS_A_SECOND;
    return fraction == 0 ? text : text + Numbers.show(BigDecimal.valueOf(fraction, 6)).substring(1);
  }

  private static String twoDigits(long n) {
    return n < 10 ? "0" + n : Long.toString(n);
  }
}
