package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one side's rows fall into slices.
 *
 * @param column in a history table, the day from which a row holds
 * @param zone in which a day is taken, if a column is zoned
 * @param format in which a column of text or numbers spells a day; null if a label is its value
 * @param end of a row's time, in a history table
 * @param from the first day of the whole table
 * @param through its last
 */
public record Slicing(
    Column column,
    String zone,
    @Nullable DayFormat format,
    @Nullable Column end,
    boolean endIncluded,
    @Nullable LocalDate from,
    @Nullable LocalDate through) {
  public List<Column> columns() {
    return Stream.concat(Stream.of(column), Stream.ofNullable(end)).toList();
  }

  /** The rows that a label selects; empty if that is the whole table. */
  public Optional<Slice> slice(@Nullable String label) {
    if (label == null) {
      return whole();
    }
    if (end == null && format == null) {
      return Optional.of(Slice.parse(label, column));
    }
    LocalDate day =
        DayFormat.ISO
            .read(label)
            .orElseThrow(
                () -> new Problem("the slice '" + label + "' is no day: write it like 2027-01-03"));
    if (end == null) {
      return Optional.of(Slice.parse(requireNonNull(format).write(day), column));
    }
    // A row counts if it holds as the day ends.
    Value last =
        !endIncluded
            ? start(end, day.plusDays(1))
            : end.family() != Family.DATE
                    && start(end, day.plusDays(1)) instanceof Value.Moment midnight
                ? new Value.Moment(midnight.second() - 1, 0)
                : start(end, day);
    return Optional.of(
        new Slice.Within(
            List.of(
                new Slice.Bound(column, true, start(column, day.plusDays(1)), false),
                new Slice.Bound(end, false, last, true))));
  }

  /** A label as a user's query gets it: a day as a date, unless the column spells it. */
  public Value parameter(String label) {
    if (format != null) {
      return start(column, DayFormat.parseDay(label));
    }
    return switch (Slice.parse(label, column)) {
      case Slice.Day(LocalDate day) -> new Value.Moment(day.toEpochDay() * Times.SECONDS_A_DAY, 0);
      case Slice.At(LocalDateTime time) ->
          new Value.Moment(
              time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.MICRO_OF_SECOND));
      case Slice.Code(BigDecimal number) -> new Value.Decimal(number);
      default -> new Value.Text(label);
    };
  }

  /** The label of the slice that a value of the column is in. */
  public String label(Value value) {
    if (value instanceof Value.Moment moment) {
      return LocalDate.ofInstant(Instant.ofEpochSecond(moment.second()), zoneOf(column)).toString();
    }
    String text = requireNonNullElse(value.show(Kind.TEXT), "NULL");
    return format == null ? text : format.read(text).map(LocalDate::toString).orElse(text);
  }

  /** Rows with no day are in no slice, so only this looks at them. */
  private Optional<Slice> whole() {
    if (end != null) {
      throw new Problem("a history table is compared as of a day, so its batch needs a slice");
    }
    List<Slice.Bound> bounds = new ArrayList<>();
    if (from != null) {
      bounds.add(new Slice.Bound(column, false, start(column, from), true));
    }
    if (through != null) {
      bounds.add(new Slice.Bound(column, true, start(column, through.plusDays(1)), true));
    }
    return bounds.isEmpty() ? Optional.empty() : Optional.of(new Slice.Within(bounds));
  }

  private Value start(Column of, LocalDate day) {
    if (Kind.of(of.family()).temporal()) {
      return new Value.Moment(day.atStartOfDay(zoneOf(of)).toEpochSecond(), 0);
    }
    String text = requireNonNullElse(format, DayFormat.ISO).write(day);
    return of.family() == Family.EXACT
        ? new Value.Decimal(new BigDecimal(text))
        : new Value.Text(text);
  }

  private ZoneId zoneOf(Column of) {
    return of.family() == Family.INSTANT ? ZoneId.of(zone) : ZoneOffset.UTC;
  }
}
