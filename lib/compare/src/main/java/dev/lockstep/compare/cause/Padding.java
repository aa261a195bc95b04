package dev.lockstep.compare.cause;

import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Blanks or leading zeros, added or dropped.
 *
 * @param width to which text is filled; 0 if the fill is stripped, and -1 if it is added as it is
 */
record Padding(String fill, Place place, int width) implements Alteration {
  private static final String BLANKS = " \t\r\n\0\u00A0\u3000";
  private static final int STRIPPED = 0;
  private static final int ADDED = -1;

  enum Place {
    END,
    START,
    BOTH_ENDS
  }

  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    if (column.kind() != Kind.TEXT
        || !(source instanceof Value.Text from && target instanceof Value.Text to)) {
      return Stream.empty();
    }
    String text = to.text();
    String before =
        text.substring(0, text.length() - StringUtils.stripStart(text, BLANKS).length());
    String after = text.substring(StringUtils.stripEnd(text, BLANKS).length());
    int width = text.codePointCount(0, text.length());
    List<Alteration> guesses = new ArrayList<>();
    if (!StringUtils.strip(from.text(), BLANKS).equals(from.text())) {
      Stream.of(Place.values()).forEach(place -> guesses.add(new Padding(BLANKS, place, STRIPPED)));
    }
    if (!after.isEmpty()) {
      guesses.addAll(
          List.of(
              new Padding(after.substring(after.length() - 1), Place.END, width),
              new Padding(after, Place.END, ADDED)));
    }
    if (!before.isEmpty()) {
      guesses.addAll(
          List.of(
              new Padding(before.substring(0, 1), Place.START, width),
              new Padding(before, Place.START, ADDED),
              new Padding(before, Place.BOTH_ENDS, ADDED)));
    }
    if (from.text().startsWith("0")) {
      guesses.add(new Padding("0", Place.START, STRIPPED));
    }
    if (text.startsWith("0")) {
      guesses.add(new Padding("0", Place.START, width));
    }
    return guesses.stream();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.PADDING;
  }

  @Override
  public Value apply(Value source) {
    return Edits.text(
        source,
        text -> {
          if (width == STRIPPED) {
            String rest = place == Place.END ? text : StringUtils.stripStart(text, fill);
            // A number keeps its last zero.
            return zeros() && rest.isEmpty()
                ? StringUtils.right(text, 1)
                : place == Place.START ? rest : StringUtils.stripEnd(rest, fill);
          }
          String more =
              width == ADDED
                  ? fill
                  : fill.repeat(Math.max(0, width - text.codePointCount(0, text.length())));
          return (place == Place.END ? "" : more) + text + (place == Place.START ? "" : more);
        });
  }

  @Override
  public double surprise() {
    return width == ADDED ? 4 : 6;
  }

  @Override
  public double cost() {
    return width == STRIPPED ? 1 : 3;
  }

  @Override
  public String finding(Plan.Pair column) {
    String what =
        (place == Place.END
                ? "trailing "
                : place == Place.START ? "leading " : "leading and trailing ")
            + (zeros() ? "zeros" : "blanks");
    if (width == STRIPPED) {
      return "has lost its " + what;
    }
    return width > 0
        ? "is filled with " + what + " to " + Words.count(width, "character")
        : "has gained " + (fill.contains("\r") ? "a carriage return" : what);
  }

  @Override
  public String advice(Plan.Pair column) {
    if (zeros()) {
      return "look for a code that was handled as a number";
    }
    return width != STRIPPED && fill.contains("\r")
        ? "the loader and the file disagree on line ends"
        : "look for a CHAR column, a fixed-width file or a trim(); if blanks mean nothing, add the"
            + " rule trim";
  }

  private boolean zeros() {
    return fill.equals("0");
  }
}
