package dev.lockstep.model.plan;

import dev.lockstep.model.Problem;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;

/** The rows that a slice label selects, read by the type of the slice column. */
public sealed interface Slice {
  /** A date, or all the times of that day. */
  record Day(LocalDate day) implements Slice {}

  /** One value of a timestamp column. */
  record At(LocalDateTime time) implements Slice {}

  /** One value of an exact number column. */
  record Code(BigDecimal number) implements Slice {}

  /** One value of a text column. */
  record Word(String text) implements Slice {}

  /** The rows that keep some bounds. They may be in other such slices too. */
  record Within(List<Bound> bounds) implements Slice {}

  /** That a column is below a value, or else at least that. */
  record Bound(Column column, boolean below, Value value, boolean orNull) {}

  static boolean supports(Family family) {
    return switch (family) {
      case DATE, TIMESTAMP, INSTANT, EXACT, TEXT, CHAR, UUID -> true;
      default -> false;
    };
  }

  /**
   * Reads a label. Runs pair by their labels, so each value has one spelling, and any other is
   * refused rather than left to wait for a partner.
   */
  static Slice parse(String label, Column column) {
    return switch (column.family()) {
      case DATE -> day(label, column, "2027-01-03");
      case TIMESTAMP, INSTANT ->
          label.length() > 10
              ? at(label, column)
              : day(label, column, "2027-01-03, or 2027-01-03 14:00:00");
      case EXACT -> {
        if (!label.matches("-?\\d{1,65}(\\.\\d{1,30})?")) {
          throw refusal(label, column, "42");
        }
        var number = new BigDecimal(label);
        if (!Numbers.show(number).equals(label)) {
          throw refusal(label, column, Numbers.show(number));
        }
        yield new Code(Numbers.canonical(number));
      }
      case UUID -> {
        if (!label.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")) {
          throw refusal(label, column, "123e4567-e89b-12d3-a456-426614174000");
        }
        yield new Word(label);
      }
      default -> {
        if (column.charset() != null && !label.matches("\\p{ASCII}*")) {
          throw refusal(label, column, "north, in ASCII alone, since the column has a charset");
        }
        yield new Word(label);
      }
    };
  }

  private static Slice day(String label, Column column, String example) {
    try {
      if (label.matches("(?!0000)\\d{4}-\\d\\d-\\d\\d")) {
        return new Day(LocalDate.parse(label));
      }
      throw refusal(label, column, example);
    } catch (DateTimeException e) {
      throw refusal(label, column, example);
    }
  }

  private static Slice at(String label, Column column) {
    String example = "2027-01-03, or 2027-01-03 14:00:00";
    try {
      if (label.matches("(?!0000)\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{0,5}[1-9])?")) {
        return new At(LocalDateTime.parse(label.replace(' ', 'T')));
      }
      throw refusal(label, column, example);
    } catch (DateTimeException e) {
      throw refusal(label, column, example);
    }
  }

  private static Problem refusal(String label, Column column, String example) {
    return new Problem(
        "the slice '"
            + label
            + "' is no value of "
            + column.name()
            + " ("
            + column.type()
            + "): write it like "
            + example);
  }
}
