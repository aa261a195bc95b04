package dev.lockstep.compare.cause;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text with its letters' case changed, perhaps only that of those in ASCII. */
record LetterCase(Style style, boolean onlyAscii) implements Alteration {
  enum Style {
    UPPER,
    LOWER,
    CAPITALISED
  }

  private static final Pattern ASCII = Pattern.compile("[A-Za-z]+");
  private static final Pattern WORD_START = Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}");

  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return column.kind() == Kind.TEXT
            && source instanceof Value.Text
            && target instanceof Value.Text
        ? Stream.of(false, true)
            .flatMap(ascii -> Stream.of(Style.values()).map(style -> new LetterCase(style, ascii)))
        : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.CASE;
  }

  @Override
  public Value apply(Value source) {
    return Edits.text(
        source,
        text ->
            onlyAscii
                ? ASCII.matcher(text).replaceAll(letters -> change(letters.group()))
                : change(text));
  }

  private String change(String text) {
    return switch (style) {
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case LOWER -> Names.fold(text);
      case CAPITALISED ->
          WORD_START
              .matcher(Names.fold(text))
              .replaceAll(start -> start.group().toUpperCase(Locale.ROOT));
    };
  }

  /** Engines differ in what they make of letters beyond ASCII, so those may be in either case. */
  @Override
  public boolean explains(Plan.Pair column, Value source, Value target) {
    return source instanceof Value.Text
        && target instanceof Value.Text to
        && apply(target) instanceof Value.Text again
        && again.equals(apply(source))
        && ascii(again.text())
            .equals(ascii(to.text().replace("ß", style == Style.UPPER ? "SS" : "ß")));
  }

  @Override
  public double surprise() {
    return 6;
  }

  @Override
  public double cost() {
    return 1;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is "
        + (style == Style.CAPITALISED ? "capitalised" : "in " + Names.fold(style.name()) + " case")
        + " on the target";
  }

  @Override
  public String advice(Plan.Pair column) {
    return "look for a function in the load that changes it; if case means nothing, add the rule"
        + " ignore_case";
  }

  private static List<Integer> ascii(String text) {
    return text.chars().filter(c -> c < 0x80).boxed().toList();
  }
}
