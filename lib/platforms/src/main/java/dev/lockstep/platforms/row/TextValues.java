package dev.lockstep.platforms.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** Reads numbers and times from the text that servers send, with no garbage in the usual cases. */
final class TextValues {
  private static final int MAX_LONG_DIGITS = 18;
  private static final Pattern FAR_YEAR = Pattern.compile("([-+]?\\d{4,8})(-\\d\\d-\\d\\d.*)");
  private static final int YEARS_A_CYCLE = 400;
  private static final int DAYS_A_CYCLE = 146_097;
  private static final int SHORTEST_MONTH = 28;

  private TextValues() {}

  static void number(byte[] text, int offset, int length, CellWriter out) {
    int end = offset + length;
    int at = length > 0 && text[offset] == '-' ? offset + 1 : offset;
    int point = -1;
    long digits = 0;
    if (end - at <= MAX_LONG_DIGITS) {
      for (; at < end; at++) {
        int digit = text[at] - '0';
        if (digit >= 0 && digit <= 9) {
          digits = digits * 10 + digit;
        } else if (text[at] == '.') {
          point = at;
        } else {
          break;
        }
      }
    }
    if (at == end && length > 0) {
      out.number(text[offset] == '-' ? -digits : digits, point < 0 ? 0 : end - point - 1);
    } else {
      out.number(new BigDecimal(new String(text, offset, length, ISO_8859_1)));
    }
  }

  static double real(byte[] text, int offset, int length) {
    return NumberInput.parseDouble(new String(text, offset, length, ISO_8859_1), true);
  }

  /**
   * Writes {@code yyyy-MM-dd[ HH:mm:ss[.ffffff]]}, or returns false if the text is no such time.
   */
  static boolean timestamp(byte[] text, int offset, int length, CellWriter out) {
    if (length < 10) {
      return false;
    }
    if (text[offset + 4] == '-') {
      return timestamp(text, offset, length, 0, out);
    }
    Matcher far = FAR_YEAR.matcher(new String(text, offset, length, ISO_8859_1));
    if (!far.matches()) {
      return false;
    }
    // The calendar repeats every 400 years, so a far year reads as a near one, shifted.
    int year = Integer.parseInt(far.group(1));
    byte[] near = (2000 + Math.floorMod(year, YEARS_A_CYCLE) + far.group(2)).getBytes(ISO_8859_1);
    return timestamp(
        near, 0, near.length, (long) Math.floorDiv(year - 2000, YEARS_A_CYCLE) * DAYS_A_CYCLE, out);
  }

  private static boolean timestamp(
      byte[] text, int offset, int length, long shiftDays, CellWriter out) {
    int year = 100 * pair(text, offset) + pair(text, offset + 2);
    int month = pair(text, offset + 5);
    int day = pair(text, offset + 8);
    if (year < 0
        || month < 1
        || month > 12
        || day < 1
        || text[offset + 7] != '-'
        || (day > SHORTEST_MONTH && day > Month.of(month).length(Year.isLeap(year)))) {
      return false;
    }
    long micros = 0;
    if (length > 10) {
      if (length < 19 || (text[offset + 10] != ' ' && text[offset + 10] != 'T')) {
        return false;
      }
      micros = clock(text, offset + 11, 2, offset + length);
      if (micros < 0 || micros >= (long) Times.SECONDS_A_DAY * Times.MICROS_A_SECOND) {
        return false;
      }
    }
    long epochDay = LocalDate.of(year, month, day).toEpochDay() + shiftDays;
    out.moment(
        epochDay * Times.SECONDS_A_DAY + micros / Times.MICROS_A_SECOND,
        (int) (micros % Times.MICROS_A_SECOND));
    return true;
  }

  /** Writes {@code [-]HH[H]:mm:ss[.ffffff]}; MySQL's times are also durations. */
  static boolean time(byte[] text, int offset, int length, CellWriter out) {
    if (length < 8) {
      return false;
    }
    int at = text[offset] == '-' ? offset + 1 : offset;
    long micros = clock(text, at, text[at + 2] == ':' ? 2 : 3, offset + length);
    if (micros < 0) {
      return false;
    }
    long signed = at == offset ? micros : -micros;
    out.moment(
        Math.floorDiv(signed, Times.MICROS_A_SECOND), Math.floorMod(signed, Times.MICROS_A_SECOND));
    return true;
  }

  /** The length of a time's text without the digits that are finer than a microsecond. */
  static int toTheMicrosecond(byte[] text, int offset, int length) {
    int digits = 0;
    while (digits < length && Character.isDigit(text[offset + length - digits - 1])) {
      digits++;
    }
    return digits > 6 && digits < length && text[offset + length - digits - 1] == '.'
        ? length - digits + 6
        : length;
  }

  /** Microseconds, or a negative number if this is no clock time. */
  private static long clock(byte[] text, int offset, int hourDigits, int end) {
    int at = offset + hourDigits;
    if (end - at < 6 || text[at] != ':' || text[at + 3] != ':') {
      return -1;
    }
    int hour = hourDigits == 2 ? pair(text, offset) : digits(text, offset, hourDigits);
    int minute = pair(text, at + 1);
    int second = pair(text, at + 4);
    int fraction = end - at == 6 ? 0 : fraction(text, at + 6, end);
    if ((hour | minute | second | fraction) < 0 || minute > 59 || second > 59) {
      return -1;
    }
    return (hour * 3600L + minute * 60L + second) * Times.MICROS_A_SECOND + fraction;
  }

  private static int fraction(byte[] text, int point, int end) {
    int places = end - point - 1;
    if (text[point] != '.' || places < 1 || places > 9) {
      return -1;
    }
    int value = digits(text, point + 1, places);
    for (; places < 6 && value > 0; places++) {
      value *= 10;
    }
    for (; places > 6 && value > 0; places--) {
      value = value % 10 == 0 ? value / 10 : -1;
    }
    return value;
  }

  /** Two digits, or a number so negative that no other pair makes up for it. */
  private static int pair(byte[] text, int offset) {
    int tens = text[offset] - '0';
    int ones = text[offset + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : 10 * tens + ones;
  }

  private static int digits(byte[] text, int offset, int count) {
    int value = 0;
    for (int i = offset; i < offset + count; i++) {
      int digit = text[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
