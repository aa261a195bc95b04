package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of delimited text, each with as many fields as the header. */
final class CsvRecords implements Records {
  private final TextFile file;
  private final FileOptions options;
  private final CsvLayout layout;
  private final CsvLines lines;
  private final List<String> names;
  private final int[] unnamed;

  CsvRecords(TextFile file, FileOptions options) {
    this.file = file;
    this.options = options;
    layout = CsvLayout.of(file, options);
    lines = new CsvLines(file, layout.delimiter(), layout.skip());
    try {
      names = options.columns().isEmpty() ? header() : options.columns();
    } catch (Problem e) {
      lines.close();
      throw e;
    }
    unnamed = IntStream.range(0, names.size()).filter(i -> names.get(i).isEmpty()).toArray();
  }

  @Override
  public TextFile file() {
    return file;
  }

  /** None for a file with nothing in it. */
  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public boolean favoursPoint() {
    return layout.delimiter().startsWith(",");
  }

  @Override
  public @Nullable Line next() {
    Line line = lines.next();
    while (line != null && isSpacing(line)) {
      line = lines.next();
    }
    if (line != null) {
      check(line);
    }
    return line;
  }

  @Override
  public void close() {
    lines.close();
  }

  private List<String> header() {
    Line line = lines.next();
    while (line != null && CsvLayout.filled(line) == 0) {
      line = lines.next();
    }
    List<String> header = new ArrayList<>();
    for (int i = 0; line != null && i < line.size(); i++) {
      // The mark is still there in a charset such as GB18030.
      String name =
          requireNonNull(line.text(i)).replace("\uFEFF", "").replace('\u00A0', ' ').strip();
      if (name.contains("\0")) {
        throw file.fault(
            line.number(), "this is not text, or needs --charset UTF-16LE or the like");
      }
      if (!name.isEmpty() && header.contains(name)) {
        throw file.fault(line.number(), "two columns are called '" + name + "'; " + naming());
      }
      header.add(name);
    }
    return header;
  }

  /** A line of empty fields may be spacing or a row of NULLs, unless it has too few to be a row. */
  private boolean isSpacing(Line line) {
    for (int i = 0; i < line.size(); i++) {
      if (line.quoted(i) || !line.isBlank(i)) {
        return false;
      }
    }
    if (line.size() != names.size() || options.blank() == FileOptions.Blank.SKIP) {
      return true;
    }
    if (options.blank() == null) {
      throw file.fault(
          line.number(),
          "it is empty, and may be spacing or a row of NULLs; "
              + FileOptions.advice("blank=skip", "blank=row"));
    }
    return false;
  }

  private void check(Line line) {
    if (line.size() != names.size()) {
      throw file.fault(
          line.number(),
          "it has "
              + Words.count(line.size(), "field")
              + ", but the table has "
              + Words.count(names.size(), "column")
              + " ("
              + Words.list(names)
              + "); if those are not its columns, "
              + FileOptions.advice("skip=LINES", "delimiter=TEXT"));
    }
    for (int i : unnamed) {
      if (!line.isBlank(i)) {
        throw file.fault(
            line.number(),
            "'" + line.text(i) + "' is in column " + (i + 1) + ", which has no name; " + naming());
      }
    }
  }

  private String naming() {
    return "to name them yourself, "
        + FileOptions.advice("columns=a,b,c")
        + ", and add &skip="
        + (layout.skip() + 1)
        + " if there is a header";
  }
}
