package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * Exact numbers in SQL. None is cast to text: that would follow its column's FORMAT, which may
 * round, and would print -0.7 as "-.70" and 7 as "7.".
 */
final class TeradataNumbers {
  private static final Dialect DIALECT = new TeradataDialect();

  /** TO_CHAR turns to an exponent beyond 64 characters. */
  private static final int LONGEST = 66;

  private static final int LONGEST_INTEGER = 20;

  /** A sum of 38 digits has room for a trillion such numbers. */
  private static final int SUMMABLE_DIGITS = 26;

  private static final int PIECE_DIGITS = 19;

  private TeradataNumbers() {}

  /** With no needless zero, not even the one before the point. */
  static String asText(String number) {
    return sized(shortest(number), LONGEST);
  }

  /**
   * As Java writes it. Each cast is sized to its type, since a row's text is as long as their sum.
   */
  static String digits(Column column) {
    String name = DIALECT.operand(column);
    if (TeradataTypes.isInteger(column)) {
      return sized(shortest(name), LONGEST_INTEGER);
    }
    return TeradataTypes.digits(column)
        .map(digits -> fixed(name, digits))
        .orElseGet(() -> floating(name));
  }

  /** An INTEGER's sum would have 32 bits, and a short DECIMAL's 15 digits. */
  static String sum(String number, int scale) {
    return "sum(cast(" + number + " as decimal(38," + scale + ")))";
  }

  /** Long numbers are summed in pieces, so that no sum overflows or is rounded. */
  static List<String> sums(Column column) {
    String name = DIALECT.operand(column);
    if (TeradataTypes.isFloatingNumber(column)) {
      return pieces(name, List.of(-PIECE_DIGITS, 0, PIECE_DIGITS, 2 * PIECE_DIGITS));
    }
    Column.Decimal digits =
        TeradataTypes.digits(column).orElse(new Column.Decimal(PIECE_DIGITS, 0));
    return digits.precision() <= SUMMABLE_DIGITS
        ? List.of(sum(name, digits.scale()))
        : pieces(name, List.of(digits.scale() - PIECE_DIGITS));
  }

  /** The sums of the digits between these decimal places, as NUMBERs, whose point floats. */
  private static List<String> pieces(String name, List<Integer> places) {
    String number = "cast(" + name + " as number)";
    List<String> sums = new ArrayList<>();
    String higher = "0";
    for (int place : places) {
      String upTo = "trunc(" + number + ", " + place + ")";
      sums.add("sum(" + upTo + " - " + higher + ")");
      higher = upTo;
    }
    sums.add("sum(" + number + " - " + higher + ")");
    return sums;
  }

  private static String fixed(String name, Column.Decimal digits) {
    String mask =
        "FM"
            + "9".repeat(Math.max(0, digits.precision() - digits.scale() - 1))
            + "0"
            + (digits.scale() == 0 ? "" : "." + "9".repeat(digits.scale()));
    return sized(
        "trim(trailing '.' from to_char(" + name + ", '" + mask + "'))", digits.precision() + 3);
  }

  private static String floating(String name) {
    String text = shortest(name);
    return sized(
        TeradataText.unless(
            "position('E' in " + text + ") > 0",
            "abs(" + name + ")",
            ("case when %1$s > 0 and %1$s < 1 then '0' || %2$s"
                    + " when %1$s < 0 and %1$s > -1 then '-0' || substr(%2$s, 2) else %2$s end")
                .formatted(name, text)),
        LONGEST);
  }

  private static String shortest(String number) {
    return "to_char(" + number + ", 'TM9')";
  }

  private static String sized(String text, int length) {
    return "cast(" + text + " as varchar(" + length + "))";
  }
}
