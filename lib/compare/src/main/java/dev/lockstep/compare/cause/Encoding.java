package dev.lockstep.compare.cause;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.nio.charset.Charset;
import java.util.stream.Stream;

/**
 * Text that was written in one charset and read in another, or that lost characters.
 *
 * @param garbled the side that holds the damaged text
 */
record Encoding(Fault fault, Side garbled) implements Alteration {
  enum Fault {
    UTF8_AS_LATIN1("UTF-8", "Latin-1"),
    UTF8_AS_GBK("UTF-8", "GBK"),
    GBK_AS_LATIN1("GBK", "Latin-1"),
    GBK_AS_UTF8("GBK", "UTF-8"),
    LOST("", "");

    private final String written;
    private final String read;

    Fault(String written, String read) {
      this.written = written;
      this.read = read;
    }
  }

  /** What decoders put for bytes that they cannot read. They differ in how many. */
  private static final String MARKS = "?\uFFFD";

  private static final Charset WINDOWS = Charset.forName("windows-1252");

  static Stream<Alteration> guesses(Plan.Pair column, Value source, Value target) {
    return column.kind() == Kind.TEXT
            && target instanceof Value.Text
            && source instanceof Value.Text from
            && from.text().chars().anyMatch(c -> c >= 0x80)
        ? Stream.of(Side.TARGET, Side.SOURCE)
            .flatMap(side -> Stream.of(Fault.values()).map(fault -> new Encoding(fault, side)))
        : Stream.empty();
  }

  @Override
  public CauseKind kind() {
    return CauseKind.ENCODING;
  }

  /** Lost text cannot be brought back, so a garbled source stays as it is. */
  @Override
  public Value apply(Value source) {
    return garbled == Side.TARGET ? Edits.text(source, this::garble) : source;
  }

  @Override
  public boolean explains(Plan.Pair column, Value source, Value target) {
    if (!(garbled.pick(target, source) instanceof Value.Text right
        && garbled.pick(source, target) instanceof Value.Text wrong)) {
      return false;
    }
    String expected = garble(right.text());
    if (expected.equals(right.text())) {
      return false;
    }
    return fault == Fault.LOST
        ? lost(right.text(), wrong.text())
        : comparable(expected).equals(comparable(wrong.text()));
  }

  @Override
  public double surprise() {
    return fault == Fault.LOST ? 8 : 16;
  }

  @Override
  public double cost() {
    return 2;
  }

  @Override
  public String finding(Plan.Pair column) {
    return (fault == Fault.LOST
            ? "has lost characters to '?'"
            : "is " + fault.written + " that was read as " + fault.read)
        + " on the "
        + garbled.label();
  }

  @Override
  public String advice(Plan.Pair column) {
    if (garbled == Side.SOURCE) {
      return "the target has the true text; if the source keeps its bytes in a LATIN column, state"
          + " their charset";
    }
    return fault == Fault.LOST
        ? "the target's column, or a connection or file on the way, has a charset that lacks them"
        : "tell the loader that its input is " + fault.written;
  }

  private String garble(String text) {
    if (fault == Fault.LOST) {
      return text.replaceAll("[^\\x00-\\x7F]", "?");
    }
    return new String(text.getBytes(charset(fault.written)), charset(fault.read));
  }

  private static Charset charset(String name) {
    return name.equals("Latin-1") ? ISO_8859_1 : Charset.forName(name);
  }

  /** What goes by the name of Latin-1 is often Windows' kind of it. */
  private String comparable(String text) {
    String plain = text;
    if (fault.read.equals("Latin-1")) {
      int[] latin =
          text.codePoints()
              .map(c -> c > 0xFF ? Character.toString(c).getBytes(WINDOWS)[0] & 0xFF : c)
              .map(c -> "\u0081\u008D\u008F\u0090\u009D".indexOf(c) >= 0 ? '?' : c)
              .toArray();
      plain = new String(latin, 0, latin.length);
    }
    return plain.replaceAll("[" + MARKS + "]+", "?");
  }

  /** Whether marks stand for some of the characters beyond ASCII, and all else is the same. */
  private static boolean lost(String right, String wrong) {
    int[] kept = wrong.codePoints().filter(c -> MARKS.indexOf(c) < 0).toArray();
    int next = 0;
    int dropped = 0;
    for (int c : right.codePoints().toArray()) {
      if (next < kept.length && kept[next] == c) {
        next++;
      } else if (c >= 0x80 || c == '?') {
        dropped++;
      } else {
        return false;
      }
    }
    long marks = wrong.codePoints().count() - kept.length;
    return next == kept.length
        && dropped > 0
        && marks >= (dropped + 1) / 2
        && marks <= 4L * dropped;
  }
}
