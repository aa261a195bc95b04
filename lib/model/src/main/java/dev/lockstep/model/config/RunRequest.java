package dev.lockstep.model.config;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.time.DayFormat;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * A request to run a check now.
 *
 * @param slices none for the whole tables
 * @param full whether to compare every row, whatever the check's depth
 */
public record RunRequest(String check, List<String> slices, boolean full) {
  public static final int MOST = 10_000;

  /** A range of days, such as 2027-01-01..2027-01-31, stands for each of them. */
  public RunRequest {
    if (full && !slices.isEmpty()) {
      throw new Problem("a full check is of all slices, so name none");
    }
    slices =
        new Batch("any", "any", slices.stream().flatMap(RunRequest::expand).toList(), null)
            .slices();
  }

  /** One request or a list of them, as JSON or YAML. */
  public static List<RunRequest> parse(byte[] text) {
    List<Yaml> items = Yaml.request(text).items();
    if (items.isEmpty() || items.size() > MOST) {
      throw new Problem("a request must name from 1 to " + Words.number(MOST) + " checks");
    }
    return items.stream()
        .map(it ->
            new RunRequest(
                it.allow("check", "slices", "full").require("check").string(),
                it.get("slices").strings(),
                it.get("full").flag().orElse(false)))
        .toList();
  }

  private static Stream<String> expand(String slice) {
    List<LocalDate> ends =
        Stream.of(slice.split("\\.\\.", 2))
            .flatMap(end -> DayFormat.ISO.read(end).stream())
            .toList();
    if (ends.size() < 2) {
      return Stream.of(slice);
    }
    long days = ChronoUnit.DAYS.between(ends.getFirst(), ends.getLast()) + 1;
    if (days < 1 || days > Batch.MAX_SLICES) {
      throw new Problem(
          "the range "
              + slice
              + " must run forwards, over up to "
              + Words.number(Batch.MAX_SLICES)
              + " days");
    }
    return ends.getFirst().datesUntil(ends.getLast().plusDays(1)).map(LocalDate::toString);
  }
}
