package dev.lockstep.platforms.file;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives DuckDB the values that Java has read from text, in a type that loses nothing of them. */
final class SqlValues {
  private final Column column;
  private final Row row;
  private final ByteReader in = new ByteReader();
  private int scale;
  private boolean real;
  private boolean timed;

  SqlValues(Column column) {
    this.column = column;
    row = new Row(List.of(Scan.Field.of(column)), ZoneOffset.UTC);
  }

  /** A value as the text that {@link #typed} takes. */
  @Nullable String text(Consumer<CellWriter> source) {
    source.accept(row.cell(0));
    Kind kind = Kind.of(column.family());
    Value value = Cells.read(in.at(row.array(), 0), kind);
    if (value instanceof Value.Decimal decimal) {
      scale = Math.max(scale, decimal.number().scale());
    }
    real |= value instanceof Value.Real;
    timed |=
        value instanceof Value.Moment moment
            && (moment.second() % Times.SECONDS_A_DAY != 0 || moment.micro() != 0);
    return value.show(kind);
  }

  /** An expression of text as a value, of a type that holds all those so far. */
  String typed(String text) {
    return column.family() == Family.BINARY
        ? "unhex(substr(" + text + ", 3))"
        : "cast(" + text + " as " + type() + ")";
  }

  private String type() {
    return switch (column.family()) {
      case EXACT -> {
        if (real) {
          yield "double";
        }
        yield column.type().equals("boolean")
            ? "boolean"
            : scale == 0 ? "hugeint" : new Column.Decimal(38, scale).type();
      }
      case SINGLE, DOUBLE -> "double";
      case DATE -> timed ? "timestamp" : "date";
      case TIMESTAMP -> "timestamp";
      case INSTANT -> "timestamptz";
      case TIME -> "time";
      case JSON -> "json";
      default -> "varchar";
    };
  }
}
