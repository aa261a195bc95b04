package dev.lockstep.platforms.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.value.Kind;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV for a spreadsheet. A cell that it would run or alter begins with an apostrophe. */
final class SpreadsheetLines implements Lines {
  /** A spreadsheet keeps 15 digits. */
  private static final Pattern SAFE_NUMBER = Pattern.compile("-?(?=.{1,15}$)\\d+(\\.\\d+)?");

  private static final Pattern SAFE_DATE = Pattern.compile("(19|[2-9]\\d)\\d\\d-\\d\\d-\\d\\d");

  /** It begins with a letter, and is no truth value and no month with a number. */
  private static final Pattern SAFE_TEXT =
      Pattern.compile(
          "(?is)(?!(true|false)\\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*\\W*\\d)([\\p{L}\\[{\\\\].*)?");

  private final de.siegmar.fastcsv.writer.CsvWriter csv;
  private final List<Kind> kinds;

  SpreadsheetLines(Path file, List<String> names, List<Kind> kinds) throws IOException {
    this.kinds = kinds;
    Writer out = Files.newBufferedWriter(file, UTF_8);
    // Without this mark, Excel takes the file to be in the machine's own charset.
    out.write('\uFEFF');
    csv =
        de.siegmar.fastcsv.writer.CsvWriter.builder()
            .quoteStrategy(de.siegmar.fastcsv.writer.QuoteStrategies.NON_EMPTY)
            .build(out);
    csv.writeRecord(names.stream().map(name -> guarded(name, Kind.TEXT)).toList());
  }

  @Override
  public void add(List<@Nullable String> cells) {
    List<@Nullable String> record = new ArrayList<>();
    for (String cell : cells) {
      record.add(cell == null ? null : guarded(cell, kinds.get(record.size())));
    }
    csv.writeRecord(record);
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }

  /** Empty text is an apostrophe alone, and so is told from NULL. */
  private static String guarded(String cell, Kind kind) {
    Pattern safe = kind.numeric() ? SAFE_NUMBER : kind == Kind.DATE ? SAFE_DATE : SAFE_TEXT;
    return !cell.isEmpty() && safe.matcher(cell).matches() ? cell : "'" + cell;
  }
}
