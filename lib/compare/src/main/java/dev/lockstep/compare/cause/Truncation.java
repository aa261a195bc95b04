package dev.lockstep.compare.cause;

import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Abridged;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Text or bytes cut at a length. */
record Truncation(int length, Unit unit) implements Alteration {
  enum Unit {
    CHARACTERS,
    UTF8_BYTES,
    GBK_BYTES,
    /** Of a binary value, which is shown as \\x and hex. */
    BYTES
  }

  /** A character that did not fit leaves the target up to three bytes short. */
  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    if (!(source instanceof Value.Text from && target instanceof Value.Text to)
        || to.text().isEmpty()
        || from.text().isEmpty()
        || from.text().charAt(0) != to.text().charAt(0)) {
      return Stream.empty();
    }
    Optional<Integer> bytes = Abridged.of(target).map(Abridged::bytes);
    if (column.kind() == Kind.BINARY) {
      return Stream.of(new Truncation(bytes.orElse(to.text().length() / 2 - 1), Unit.BYTES));
    }
    String kept = withoutStump(to.text());
    List<Alteration> guesses = new ArrayList<>();
    if (bytes.isEmpty()) {
      guesses.add(new Truncation(size(to.text(), Unit.CHARACTERS), Unit.CHARACTERS));
    }
    for (int spare = 0; spare < 4; spare++) {
      guesses.add(
          new Truncation(bytes.orElse(size(kept, Unit.UTF8_BYTES)) + spare, Unit.UTF8_BYTES));
    }
    for (int spare = 0; spare < 2 && bytes.isEmpty(); spare++) {
      guesses.add(new Truncation(size(kept, Unit.GBK_BYTES) + spare, Unit.GBK_BYTES));
    }
    return guesses.stream();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.TRUNCATION;
  }

  @Override
  public Value apply(Value source) {
    Optional<Abridged> abridged = Abridged.of(source);
    return abridged.filter(it -> it.bytes() <= length).isPresent()
        ? source
        : Edits.text(source, this::cut);
  }

  /** Of an abridged value, only the beginning and the length can be held against the other. */
  @Override
  public boolean explains(Plan.Pair column, Value source, Value target) {
    if (!(source instanceof Value.Text from && target instanceof Value.Text to)) {
      return false;
    }
    Abridged whole = Abridged.of(source).orElse(null);
    if (whole != null && size(whole.head(), unit) < length) {
      int kept = Abridged.of(target).map(Abridged::bytes).orElse(size(to.text(), unit));
      return whole.bytes() > length
          && to.text().startsWith(whole.head())
          && kept <= length
          && kept > length - (StringUtils.isAsciiPrintable(whole.head()) ? 1 : 4);
    }
    String cut = cut(from.text());
    return cut.length() < from.text().length()
        && (cut.equals(to.text())
            || StringUtils.stripEnd(cut, " ").equals(to.text())
            || (size(cut, unit) < length && cut.equals(withoutStump(to.text()))));
  }

  @Override
  public double surprise() {
    return 6;
  }

  @Override
  public double cost() {
    return 5;
  }

  @Override
  public String finding(Plan.Pair column) {
    return "is cut at "
        + Words.count(length, unit == Unit.CHARACTERS ? "character" : "byte")
        + (unit == Unit.GBK_BYTES ? " of GBK" : "");
  }

  @Override
  public String advice(Plan.Pair column) {
    return unit == Unit.UTF8_BYTES || unit == Unit.GBK_BYTES
        ? "look for a column or a field whose length counts bytes, not characters"
        : Wording.widen(column, "look for a narrower staging column, a cast or a substr()");
  }

  private String cut(String text) {
    if (unit == Unit.BYTES) {
      return StringUtils.left(text, 2 + 2 * length);
    }
    int end = 0;
    for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += width(text.codePointAt(end), unit);
      if (used > length) {
        break;
      }
    }
    return text.substring(0, end);
  }

  private static int size(String text, Unit unit) {
    return unit == Unit.BYTES
        ? text.length() / 2 - 1
        : text.codePoints().map(c -> width(c, unit)).sum();
  }

  private static int width(int c, Unit unit) {
    if (c < 0x80 || unit == Unit.CHARACTERS) {
      return 1;
    }
    return c > 0xFFFF ? 4 : c < 0x800 || unit == Unit.GBK_BYTES ? 2 : 3;
  }

  /** Half a character is read as one of these. */
  private static String withoutStump(String text) {
    return StringUtils.stripEnd(text, "?\uFFFD");
  }
}
