package dev.lockstep.platforms.file;

import org.jspecify.annotations.Nullable;

/**
 * How one delimited file writes NULL. No usual marker is a number or a time, so those columns show
 * which one the file uses, and in text only that one is NULL. Where none shows, it is the bare
 * empty field, as in PostgreSQL and Spark.
 */
final class NullSpelling {
  private static final String QUOTED_EMPTY = "\"\"";
  private static final String ESCAPED = "\\N";

  private final @Nullable String stated;
  private String marker = "";
  private boolean shown;
  private boolean reliedOn;
  private @Nullable String rival;

  NullSpelling(@Nullable String stated) {
    this.stated = stated;
  }

  /** Empty text is a value of a column that holds text. */
  void learn(String text, boolean quoted, boolean holdsText) {
    String spelling = spelling(text, quoted);
    if (spelling == null || (holdsText && !spelling.equals(ESCAPED))) {
      return;
    }
    if (!spelling.equals(marker) && (shown || reliedOn)) {
      rival = spelling;
    } else {
      marker = spelling;
      shown = true;
    }
  }

  boolean isNull(String text, boolean quoted, boolean holdsText) {
    if (stated != null) {
      return holdsText
          ? stated.equals(quoted ? '"' + text + '"' : text)
          : text.equals(stated) || text.isBlank();
    }
    String spelling = spelling(text, quoted);
    if (spelling == null) {
      return !holdsText && text.isBlank();
    }
    learn(text, quoted, holdsText);
    reliedOn |= holdsText;
    if (reliedOn && rival != null) {
      throw new BadValue(
          text,
          "leaves open which text is NULL, since the file has both '"
              + marker
              + "' and '"
              + rival
              + "' for it; "
              + FileOptions.advice("null=" + marker, "null=" + rival));
    }
    return !holdsText || spelling.equals(marker);
  }

  private static @Nullable String spelling(String text, boolean quoted) {
    if (text.isEmpty()) {
      return quoted ? QUOTED_EMPTY : "";
    }
    return !quoted && (text.equals(ESCAPED) || text.equals("NULL") || text.equals("null"))
        ? text
        : null;
  }
}
