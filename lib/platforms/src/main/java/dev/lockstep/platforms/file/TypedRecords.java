package dev.lockstep.platforms.file;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.row.CellWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** One file's records, with the fields that a scan wants as cells. */
final class TypedRecords {
  /** So much is read ahead, for what it shows of the file's conventions. */
  private static final int HEAD_LINES = 1000;

  private static final int HEAD_CHARACTERS = 4 << 20;

  /** Writes one column's cell of a record. */
  interface Cell {
    void write(Line line, CellWriter cell);
  }

  private final Records records;
  private final boolean json;
  private final @Nullable String nullMarker;
  private final Spelling spelling;
  private final Spelling literals;
  private final NullSpelling nulls;
  private final Deque<Line> head = new ArrayDeque<>();

  TypedRecords(Records records, FileOptions options) {
    this.records = records;
    json = records instanceof JsonRecords;
    nullMarker = options.nullMarker();
    spelling = new Spelling(options, new NumberSpelling(options.decimal(), records.favoursPoint()));
    literals = Spelling.standard(options);
    nulls = new NullSpelling(nullMarker);
    for (long characters = 0; head.size() < HEAD_LINES && characters < HEAD_CHARACTERS; ) {
      Line line = records.next();
      if (line == null) {
        break;
      }
      head.add(line);
      characters += line.length();
    }
  }

  /** Null after the last. */
  @Nullable Line next() {
    return head.isEmpty() ? records.next() : head.poll();
  }

  /** Is called for every column before the first record is taken. */
  Cell cell(Column column) {
    String name =
        Names.find(column.name(), records.names(), Function.identity())
            .orElseThrow(
                () -> new Problem(records.file().path() + " has no column " + column.name()));
    int field = records.names().indexOf(name);
    boolean anyText = Spelling.takesAnyText(column);
    for (Line line : head) {
      String text = line.text(field);
      if (text != null && (!json || line.quoted(field))) {
        spelling.learn(column, text);
        nulls.learn(text, line.quoted(field), anyText);
      }
    }
    return (line, cell) -> {
      String text = line.text(field);
      boolean quoted = line.quoted(field);
      try {
        if (text == null
            || (json ? quoted && text.equals(nullMarker) : nulls.isNull(text, quoted, anyText))) {
          cell.absent();
        } else if (json && quoted && column.family() == Family.JSON) {
          var json = new StringBuilder("\"");
          JsonStringEncoder.getInstance().quoteAsString(text, json);
          cell.text(json.append('"').toString());
        } else {
          (json && !quoted ? literals : spelling).write(column, text, cell);
        }
      } catch (BadValue e) {
        throw records.file().fault(line.number(), "in " + name + ", " + e.getMessage());
      }
    };
  }
}
