package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a delimited file's table starts, and what parts its fields. */
record CsvLayout(String delimiter, int skip) {
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|", ", ", "; ");
  private static final int LINES_READ = 12;
  private static final Pattern NAME = Pattern.compile("(?s).*\\p{L}.*");

  private record Guess(CsvLayout layout, int width) {}

  /**
   * From the first lines, where the options do not say. If no delimiter gives a header and a row of
   * one width, the first line is the header, and a row that does not fit it will be named.
   */
  static CsvLayout of(TextFile file, FileOptions options) {
    int skip = requireNonNullElse(options.skip(), 0);
    boolean titled = options.skip() == null && options.columns().isEmpty();
    List<Guess> fitting = new ArrayList<>();
    List<Guess> plain = new ArrayList<>();
    for (String delimiter :
        options.delimiter() == null ? DELIMITERS : List.of(options.delimiter())) {
      List<Line> head = head(file, delimiter, skip);
      plain.add(new Guess(new CsvLayout(delimiter, skip), head.isEmpty() ? 0 : head.get(0).size()));
      IntStream.range(0, titled ? head.size() : Math.min(1, head.size()))
          .filter(i -> startsTable(head, i))
          .mapToObj(head::get)
          .findFirst()
          .ifPresent(header ->
              fitting.add(
                  new Guess(new CsvLayout(delimiter, (int) header.number() - 1), header.size())));
    }
    Comparator<Guess> best =
        Comparator.comparingInt((Guess guess) -> guess.layout().skip())
            .thenComparingInt(guess -> -guess.width())
            .thenComparingInt(guess -> -guess.layout().delimiter().length());
    fitting.sort(best);
    if (fitting.size() > 1 && best.compare(fitting.get(0), fitting.get(1)) == 0) {
      throw file.fault(
          fitting.get(0).layout().skip() + 1L,
          "more than one delimiter fits; "
              + FileOptions.advice(
                  fitting.get(0).layout().option(), fitting.get(1).layout().option()));
    }
    return fitting.isEmpty()
        ? Collections.max(plain, Comparator.comparingInt(Guess::width)).layout()
        : fitting.get(0).layout();
  }

  private String option() {
    return "delimiter=" + (delimiter.equals("\t") ? "tab" : delimiter);
  }

  /** The first lines that hold something. */
  private static List<Line> head(TextFile file, String delimiter, int skip) {
    List<Line> head = new ArrayList<>();
    try (var lines = new CsvLines(file, delimiter, skip)) {
      for (Line line = lines.next();
          line != null && head.size() < LINES_READ;
          line = lines.next()) {
        if (filled(line) > 0) {
          head.add(line);
        }
      }
    } catch (Problem e) {
      // Quotes stand wrongly under a wrong delimiter. Under the right one, reading fails again.
    }
    return head;
  }

  private static boolean startsTable(List<Line> head, int index) {
    Line header = head.get(index);
    boolean last = index == head.size() - 1;
    if (header.size() < 2
        || isTitle(header)
        || (!last && head.get(index + 1).size() != header.size())) {
      return false;
    }
    if (index == 0) {
      return true;
    }
    // Lines are passed over only if they cannot well be rows of the table, or of one column.
    List<Line> above = head.subList(0, index);
    boolean setApart = above.get(index - 1).number() + 1 < header.number();
    return IntStream.range(0, header.size())
            .allMatch(i -> header.isBlank(i) || NAME.matcher(header.text(i)).matches())
        && above.stream()
            .allMatch(line ->
                setApart
                    ? isTitle(line) || line.size() != header.size()
                    : !last && isTitle(line) && (index == 1 || line.size() > 1 || isComment(line)));
  }

  /** One cell, which a spreadsheet pads with empty ones. */
  private static boolean isTitle(Line line) {
    return filled(line) == 1 && !line.isBlank(0);
  }

  private static boolean isComment(Line line) {
    return requireNonNull(line.text(0)).startsWith("# ");
  }

  static long filled(Line line) {
    return IntStream.range(0, line.size()).filter(i -> !line.isBlank(i)).count();
  }
}
