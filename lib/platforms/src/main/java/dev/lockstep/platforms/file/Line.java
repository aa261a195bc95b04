package dev.lockstep.platforms.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One record of a text file, with the number of the line on which it starts. */
final class Line {
  private final long number;
  private @Nullable String[] texts;
  private boolean[] quoted;
  private int size;
  private long length;

  Line(long number, int expectedFields) {
    this.number = number;
    texts = new String[expectedFields];
    quoted = new boolean[expectedFields];
  }

  void set(int field, @Nullable String text, boolean inQuotes) {
    if (field >= texts.length) {
      texts = Arrays.copyOf(texts, 2 * field + 1);
      quoted = Arrays.copyOf(quoted, texts.length);
    }
    texts[field] = text;
    quoted[field] = inQuotes;
    size = Math.max(size, field + 1);
    length += text == null ? 1 : text.length() + 1;
  }

  long number() {
    return number;
  }

  int size() {
    return size;
  }

  /** About how many characters it holds. */
  long length() {
    return length;
  }

  /** Null where JSON has null, or lacks the field. */
  @Nullable String text(int field) {
    return field < size ? texts[field] : null;
  }

  boolean quoted(int field) {
    return field < size && quoted[field];
  }

  boolean isBlank(int field) {
    String text = text(field);
    return text == null || text.isBlank();
  }
}
