package dev.lockstep.platforms.scan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.row.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Slices by a column's values. It has the last word, since a database's collation may also match
 * 'north' to 'North '.
 */
final class ValueSlicer implements Slicer {
  private final Column column;
  private final ZoneId zone;
  private final Map<Slice, Integer> indexes = new LinkedHashMap<>();
  private final boolean byDay;
  private byte[] lastCell = {};
  private int lastIndex;

  /** The slices must all be of one sort. */
  ValueSlicer(Column column, List<Slice> slices, ZoneId sliceZone) {
    this.column = column;
    zone = column.family() == Family.INSTANT ? sliceZone : ZoneOffset.UTC;
    slices.forEach(slice -> indexes.put(slice, indexes.size()));
    byDay = slices.get(0) instanceof Slice.Day;
  }

  /** A time with nanoseconds would equal only itself, and so be in no slice. */
  static Scan.Field field(Column column, Engine engine) {
    Kind kind = Kind.of(column.family());
    return new Scan.Field(
        column,
        kind,
        Role.EXACT,
        null,
        null,
        kind.temporal() && engine.mayHoldNanoseconds()
            ? new Loose(false, false, false, null, 1)
            : null,
        null);
  }

  @Override
  public List<Scan.Field> fields(Engine engine) {
    return List.of(field(column, engine));
  }

  @Override
  public String condition(Dialect dialect) {
    if (!byDay || column.family() == Family.DATE) {
      return Conditions.oneOf(dialect, column, indexes.keySet().stream().map(this::value).toList());
    }
    List<LocalDate> days =
        indexes.keySet().stream().map(slice -> ((Slice.Day) slice).day()).sorted().toList();
    List<String> ranges = new ArrayList<>();
    for (int first = 0, last = 0; last < days.size(); last++) {
      LocalDate next = days.get(last).plusDays(1);
      if (last + 1 == days.size() || !days.get(last + 1).equals(next)) {
        ranges.add(
            Conditions.range(
                dialect,
                column,
                value(new Slice.Day(days.get(first))),
                value(new Slice.Day(next))));
        first = last + 1;
      }
    }
    return Conditions.any(ranges);
  }

  @Override
  public String index(Dialect dialect, HashDialect sql) {
    boolean words = Kind.of(column.family()) == Kind.TEXT;
    if (indexes.size() == 1 && !words) {
      return "0";
    }
    return indexes.entrySet().stream()
        .map(entry ->
            " when "
                + (entry.getKey() instanceof Slice.Word word
                    ? sql.is(column, word.text())
                    : new ValueSlicer(column, List.of(entry.getKey()), zone).condition(dialect))
                + " then "
                + entry.getValue())
        .collect(joining("", "case", " end"));
  }

  @Override
  public int indexOf(Row read, int[] cells) {
    byte[] row = read.array();
    int from = read.start(cells[0]);
    int to = read.start(cells[0] + 1);
    if (!Arrays.equals(row, from, to, lastCell, 0, lastCell.length)) {
      lastCell = Arrays.copyOfRange(row, from, to);
      Slice slice = slice(Cells.read(new ByteReader(lastCell), Kind.TEXT));
      lastIndex = slice == null ? -1 : indexes.getOrDefault(slice, -1);
    }
    return lastIndex;
  }

  private Value value(Slice slice) {
    if (slice instanceof Slice.Day day) {
      return new Value.Moment(day.day().atStartOfDay(zone).toEpochSecond(), 0);
    }
    if (slice instanceof Slice.At at) {
      return new Value.Moment(
          at.time().atZone(zone).toEpochSecond(), at.time().get(ChronoField.MICRO_OF_SECOND));
    }
    return slice instanceof Slice.Code code
        ? new Value.Decimal(code.number())
        : new Value.Text(((Slice.Word) slice).text());
  }

  private @Nullable Slice slice(Value value) {
    if (value instanceof Value.Moment moment) {
      var time =
          LocalDateTime.ofInstant(
              Instant.ofEpochSecond(moment.second(), moment.micro() * 1000L), zone);
      return byDay ? new Slice.Day(time.toLocalDate()) : new Slice.At(time);
    }
    if (value instanceof Value.Decimal decimal) {
      return new Slice.Code(decimal.number());
    }
    return value instanceof Value.Text text ? new Slice.Word(text.text()) : null;
  }
}
