package dev.lockstep.compare.onboard;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column's type can hold, as far as its name tells.
 *
 * @param engine decides the digits of a time whose type states none
 */
record Capacity(Column column, String engine) {
  private static final Pattern SIZES =
      Pattern.compile("[^(]*\\((\\d{1,10})(?: ?[a-z]+)?(?:, ?(-?\\d{1,4}))?\\).*");
  private static final Pattern INTEGER =
      Pattern.compile("(u?)(tiny|byte|small|medium|big|huge|)int(eger)?\\b.*");
  private static final Map<String, Integer> BITS =
      Map.of("tiny", 8, "byte", 8, "small", 16, "medium", 24, "", 32, "big", 64, "huge", 128);
  private static final Map<String, Integer> USUAL_FRACTION = Map.of("mysql", 0, "presto", 3);
  private static final int MICROS = 6;
  private static final int UNBOUNDED = 1000;

  /** The greatest value, whether any is negative, and the digits after the point. */
  private record Range(BigDecimal most, boolean signed, int scale) {}

  /** Whether the other holds values that this cannot. */
  boolean isNarrowerThan(Capacity other) {
    Kind kind = Kind.of(column.family());
    Kind theirs = Kind.of(other.column.family());
    if (column.holdsText() && other.column.holdsText()) {
      return length() < other.length();
    }
    if (kind.temporal() && theirs.temporal()) {
      return theirs != Kind.DATE && (kind == Kind.DATE || fraction() < other.fraction());
    }
    if (theirs == Kind.FLOAT) {
      return kind == Kind.NUMBER
          ? range().filter(it -> it.scale() < UNBOUNDED).isPresent()
          : column.family() == Family.SINGLE && other.column.family() == Family.DOUBLE;
    }
    return theirs == Kind.NUMBER && other.range().filter(this::fallsShortOf).isPresent();
  }

  private boolean fallsShortOf(Range wanted) {
    return switch (column.family()) {
      case SINGLE -> wanted.most().precision() > 6;
      case DOUBLE -> wanted.most().precision() > 15;
      case EXACT ->
          range()
              .filter(own ->
                  own.most().compareTo(wanted.most()) < 0
                      || own.scale() < wanted.scale()
                      || (wanted.signed() && !own.signed()))
              .isPresent();
      default -> false;
    };
  }

  private Optional<Range> range() {
    String type = type();
    if (type.matches("bool(ean)?|tinyint\\(1\\)|bit(\\(1\\))?")) {
      return Optional.of(new Range(BigDecimal.ONE, false, 0));
    }
    Matcher integer = INTEGER.matcher(type);
    if (integer.matches()) {
      boolean signed = integer.group(1).isEmpty() && !type.contains("unsigned");
      int bits = BITS.getOrDefault(integer.group(2), 0) - (signed ? 1 : 0);
      return Optional.of(
          new Range(BigDecimal.valueOf(2).pow(bits).subtract(BigDecimal.ONE), signed, 0));
    }
    if (!type.matches("(decimal|numeric|number)\\b.*")) {
      return Optional.empty();
    }
    int digits = (int) Math.min(2 * UNBOUNDED, size(1).orElse(2L * UNBOUNDED));
    int scale = size(1).isPresent() ? size(2).orElse(0L).intValue() : UNBOUNDED;
    return Optional.of(
        new Range(
            BigDecimal.TEN.pow(digits).subtract(BigDecimal.ONE).movePointLeft(scale),
            !type.contains("unsigned"),
            scale));
  }

  private long length() {
    return type().startsWith("tinytext")
        ? 255
        : size(1).filter(_ -> type().matches("[a-z ]*char.*")).orElse(Long.MAX_VALUE);
  }

  private long fraction() {
    return Math.min(MICROS, size(1).orElse((long) USUAL_FRACTION.getOrDefault(engine, MICROS)));
  }

  private Optional<Long> size(int position) {
    Matcher sizes = SIZES.matcher(type());
    return Optional.ofNullable(sizes.matches() ? sizes.group(position) : null).map(Long::parseLong);
  }

  private String type() {
    return Names.fold(column.type());
  }
}
