package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.Slicing;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns by which each side is sliced, and takes out of the comparison those that the
 * sides do not hold alike.
 */
final class SlicePlanner {
  final Both<Optional<Slicing>> slicings;

  /** The columns that were taken out. */
  final Both<List<Column>> apart = Both.of(_ -> new ArrayList<>());

  private final Matching matching;

  SlicePlanner(@Nullable SliceRule rule, Both<Description> tables, Matching matching) {
    this.matching = matching;
    if (rule == null) {
      slicings = Both.of(_ -> Optional.empty());
      return;
    }
    Both<Column> columns = Both.of(side -> column(side, rule.parts().get(side).column()));
    String zone = zone(columns, tables);
    Both<Slicing> both = Both.of(side -> slicing(side, rule, columns.get(side), zone));
    checkAlike(both, rule.history() || rule.from() != null);
    slicings = both.map(Optional::of);
    for (Side side : Side.values()) {
      Slicing own = both.get(side);
      Optional<Column> faced = matching.facing(side, own.column());
      boolean spelledOtherwise =
          faced.equals(Optional.of(columns.get(side.other()))) && spellsOtherwise(columns);
      if (faced.isEmpty() || spelledOtherwise) {
        apart.get(side).add(own.column());
      }
      // A later day's load may close a row that still held on this one.
      Optional.ofNullable(own.end()).ifPresent(apart.get(side)::add);
    }
    Stream.of(Side.values())
        .forEach(side -> apart.get(side).forEach(column -> matching.leaveOut(side, column)));
  }

  List<String> apartNames() {
    return Stream.concat(apart.source().stream(), apart.target().stream())
        .map(Column::name)
        .distinct()
        .toList();
  }

  /** Whether these are the slice columns, and spell a day differently. */
  boolean spellsOtherwise(Both<Column> columns) {
    Both<Optional<DayFormat>> formats =
        Both.of(side ->
            slicings
                .get(side)
                .filter(it -> it.column().equals(columns.get(side)))
                .map(it -> requireNonNullElse(it.format(), DayFormat.ISO)));
    return formats.source().isPresent()
        && formats.target().isPresent()
        && !formats.source().equals(formats.target());
  }

  boolean isApart(Side side, Column column) {
    return apart.get(side).contains(column)
        || matching.facing(side, column).filter(apart.get(side.other())::contains).isPresent();
  }

  private Slicing slicing(Side side, SliceRule rule, Column column, String zone) {
    SliceRule.Part part = rule.parts().get(side);
    boolean through =
        column.family() != Family.UUID
            && (column.family() != Family.EXACT || part.format() != null);
    return new Slicing(
        column,
        zone,
        isTime(column) ? null : part.format(),
        part.end() == null ? null : column(side, part.end()),
        part.endIncluded(),
        rule.from(),
        through ? rule.through() : null);
  }

  private Column column(Side side, String name) {
    Column column = matching.onSide(side, name, "slice");
    if (!Slice.supports(column.family())) {
      throw new Problem(
          "slice: "
              + column.name()
              + " is "
              + column.type()
              + ", but must be a date, a timestamp, an exact number or text");
    }
    return column;
  }

  private static void checkAlike(Both<Slicing> both, boolean needsDays) {
    List<Slicing> sides = List.of(both.source(), both.target());
    Column source = both.source().column();
    Column target = both.target().column();
    boolean byDays = needsDays || sides.stream().anyMatch(it -> it.format() != null);
    Optional<Kind> kind = Kinds.of(source, target);
    // A date selects a whole day of timestamps, but of text only the one spelling.
    boolean unlike =
        byDays
            ? sides.stream()
                .anyMatch(it ->
                    !it.columns().stream()
                        .allMatch(column ->
                            isTime(column)
                                || column.holdsText()
                                || (column.family() == Family.EXACT
                                    && it.format() != null
                                    && it.format().separator().isEmpty())))
            : kind.isEmpty()
                || ((kind.get() == Kind.TIMESTAMP || kind.get() == Kind.INSTANT)
                    && !(isTime(source) && isTime(target)));
    if (unlike) {
      throw new Problem(
          "slice: "
              + source.name()
              + " is "
              + source.type()
              + " on the source and "
              + target.type()
              + " on the target, so a slice would not select the same rows; if one spells a day,"
              + " state its format, such as yyyyMMdd");
    }
  }

  private static boolean isTime(Column column) {
    return Kind.of(column.family()).temporal();
  }

  /**
   * One zone for both sides, or they would take different days: the zoneless side's, else the
   * source's.
   */
  private static String zone(Both<Column> columns, Both<Description> tables) {
    Both<Boolean> zoned = columns.map(column -> column.family() == Family.INSTANT);
    if (!zoned.source() && !zoned.target()) {
      return ZoneOffset.UTC.getId();
    }
    return tables.get(zoned.target() ? Side.SOURCE : Side.TARGET).zone();
  }
}
