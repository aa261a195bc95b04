package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.time.DayFormat;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a check finds a slice's rows on each side.
 *
 * @param from the first day that is checked
 * @param through the last day of a full check
 */
public record SliceRule(Both<Part> parts, @Nullable LocalDate from, @Nullable LocalDate through) {
  private static final List<String> KEYS =
      List.of("column", "format", "valid_from", "valid_until", "valid_through");

  /**
   * One side's columns.
   *
   * @param column in a history table, the day from which a row holds
   * @param format in which a column of text or numbers spells a day
   * @param end in a history table, the day on which a row stops holding, or else the last on which
   *     it holds
   */
  public record Part(
      String column, @Nullable DayFormat format, @Nullable String end, boolean endIncluded) {}

  static SliceRule read(Yaml slice) {
    slice.allow(KEYS, "from", "source", "target");
    return new SliceRule(
        Both.of(side -> part(slice.get(side.label()).allow(KEYS), slice)),
        slice.get("from").as(DayFormat::parseDay).orElse(null),
        null);
  }

  private static Part part(Yaml own, Yaml shared) {
    Yaml named = own.get("column").present() || own.get("valid_from").present() ? own : shared;
    DayFormat format =
        own.get("format")
            .as(DayFormat::parse)
            .or(() -> shared.get("format").as(DayFormat::parse))
            .orElse(null);
    boolean included = named.get("valid_through").present();
    boolean excluded = named.get("valid_until").present();
    if (!named.get("valid_from").present() && !included && !excluded) {
      return new Part(named.require("column").string(), format, null, false);
    }
    if (included == excluded || named.get("column").present()) {
      throw named.problem(
          "a history table takes valid_from, and either valid_until or valid_through, in place of"
              + " column");
    }
    return new Part(
        named.require("valid_from").string(),
        format,
        named.require(included ? "valid_through" : "valid_until").string(),
        included);
  }

  /** Whether both sides are sliced alike, by one column as it stands. */
  public boolean plain() {
    return parts.source().equals(parts.target()) && parts.source().format() == null && !history();
  }

  public boolean history() {
    return parts.source().end() != null || parts.target().end() != null;
  }

  /** A day's label is the same on both sides, however a side's job spells it. */
  public String label(Side side, String announced) {
    return Optional.ofNullable(parts.get(side).format())
        .flatMap(format -> format.read(announced))
        .map(LocalDate::toString)
        .orElse(announced);
  }

  /** Likewise, as either side spells it. */
  public String label(String asked) {
    return label(Side.TARGET, label(Side.SOURCE, asked));
  }

  /** Whether a slice is a day before the first. */
  public boolean precedes(String label) {
    return from != null && DayFormat.dayOf(label).filter(from::isAfter).isPresent();
  }
}
