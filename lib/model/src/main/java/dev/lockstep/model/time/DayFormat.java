package dev.lockstep.model.time;

import dev.lockstep.model.Problem;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spelling of days that sorts as they do: year, month and day, with this between them. */
public record DayFormat(String separator) {
  public static final DayFormat ISO = new DayFormat("-");

  public static DayFormat parse(String text) {
    Matcher parts = Pattern.compile("(?i)yyyy([-/._]?)mm\\1dd").matcher(text.strip());
    if (!parts.matches()) {
      throw new Problem(
          "'" + text + "' is not a day's format: write yyyyMMdd, or so with - / . or _ between");
    }
    return new DayFormat(parts.group(1));
  }

  public static LocalDate parseDay(String text) {
    return ISO.read(text)
        .orElseThrow(() -> new Problem("'" + text + "' is not a date: write it like 2027-03-31"));
  }

  /** Of a slice that is a day, or a time on one. */
  public static Optional<LocalDate> dayOf(String label) {
    return ISO.read(label.split(" ", 2)[0]);
  }

  public String write(LocalDate day) {
    return day.toString().replace("-", separator);
  }

  public Optional<LocalDate> read(String text) {
    Matcher parts =
        Pattern.compile(
                "(?!0000)(\\d{4})%1$s(\\d\\d)%1$s(\\d\\d)".formatted(Pattern.quote(separator)))
            .matcher(text);
    try {
      return parts.matches()
          ? Optional.of(LocalDate.parse(parts.replaceFirst("$1-$2-$3")))
          : Optional.empty();
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
