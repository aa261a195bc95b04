package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.lockstep.model.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Every record of delimited text as it stands, with no regard to headers or the count of fields.
 */
final class CsvLines implements AutoCloseable {
  private static final int LONGEST_FIELD = 64 << 20;

  private final TextFile file;
  private final Handler handler = new Handler();
  private final CsvReader<Line> reader;
  private final Iterator<Line> lines;

  /** It starts after so many lines, whatever they hold. */
  CsvLines(TextFile file, String delimiter, int skip) {
    this.file = file;
    try {
      reader =
          CsvReader.builder()
              .fieldSeparator(delimiter)
              .skipEmptyLines(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .allowUnclosedQuote(false)
              .maxBufferSize(LONGEST_FIELD)
              .build(handler, file.open());
    } catch (IOException e) {
      throw file.fault(1, e);
    }
    try {
      reader.skipLines(skip);
    } catch (UncheckedIOException | CsvParseException e) {
      close();
      throw fault(e);
    }
    lines = reader.iterator();
  }

  /** Null after the last. An empty line has one empty field. */
  @Nullable Line next() {
    try {
      return lines.hasNext() ? lines.next() : null;
    } catch (UncheckedIOException | CsvParseException e) {
      throw fault(e);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }

  private Problem fault(RuntimeException failure) {
    return failure instanceof UncheckedIOException unread
        ? file.fault(handler.line.number(), requireNonNull(unread.getCause()))
        : file.fault(handler.line.number(), String.valueOf(failure.getMessage()));
  }

  private static final class Handler extends AbstractBaseCsvCallbackHandler<Line> {
    private Line line = new Line(1, 0);

    @Override
    protected void handleBegin(long number) {
      line = new Line(number, line.size());
    }

    @Override
    protected void handleField(int field, char[] chars, int offset, int length, boolean quoted) {
      line.set(field, length == 0 ? "" : new String(chars, offset, length), quoted);
    }

    @Override
    protected void handleEmpty() {
      line.set(0, "", false);
    }

    @Override
    protected Line buildRecord() {
      return line;
    }
  }
}
