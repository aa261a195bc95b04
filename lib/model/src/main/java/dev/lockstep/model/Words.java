package dev.lockstep.model;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Counts, lists and durations as they read in a message. */
public final class Words {
  private Words() {}

  public static String number(long n) {
    var text = new StringBuilder(Long.toString(n));
    for (int i = text.length() - 3; i > (n < 0 ? 1 : 0); i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  public static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }

  /** The first few names, so that a wide table does not flood a summary. */
  public static String list(List<String> names) {
    int shown = Math.min(names.size(), 5);
    return String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
  }

  /**
   * Spells out control and invisible characters, which could move the cursor or hide a difference.
   */
  public static String plain(String text) {
    var out = new StringBuilder();
    text.codePoints()
        .forEach(c -> {
          int type = Character.getType(c);
          if (c == '\n') {
            out.append("\\n");
          } else if (c == '\t') {
            out.append("\\t");
          } else if (type == Character.CONTROL
              || type == Character.FORMAT
              || (c != ' ' && Character.isSpaceChar(c))) {
            out.append(String.format(Locale.ROOT, "\\u%04x", c));
          } else {
            out.appendCodePoint(c);
          }
        });
    return out.toString();
  }

  public static String duration(Duration duration) {
    return Names.fold(duration.toString().substring(2));
  }
}
