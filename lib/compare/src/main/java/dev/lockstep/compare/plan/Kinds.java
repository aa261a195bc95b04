package dev.lockstep.compare.plan;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which rule compares two columns. */
public final class Kinds {

  private static final List<Kind> TIMESTAMPS = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.INSTANT);

  private Kinds() {}

  /** Empty if no value of the one column can be said to equal a value of the other. */
  public static Optional<Kind> of(Column a, Column b) {
    if (a.family() == Family.UNREADABLE || b.family() == Family.UNREADABLE) {
      return Optional.empty();
    }
    Kind x = Kind.of(a.family());
    Kind y = Kind.of(b.family());
    if (a.holdsText() || b.holdsText()) {
      return Optional.of(x == Kind.TEXT ? y : x);
    }
    if (a.family() == Family.OTHER || b.family() == Family.OTHER) {
      // Two such types are comparable only where one routine prints them both.
      return a.family() == b.family() && a.baseType().equals(b.baseType())
          ? Optional.of(Kind.TEXT)
          : Optional.empty();
    }
    if (x == y) {
      return Optional.of(x);
    }
    if (x.numeric() && y.numeric()) {
      return Optional.of(Kind.FLOAT);
    }
    if (TIMESTAMPS.contains(x) && TIMESTAMPS.contains(y)) {
      return Optional.of(TIMESTAMPS.get(Math.max(TIMESTAMPS.indexOf(x), TIMESTAMPS.indexOf(y))));
    }
    Set<Family> families = EnumSet.of(a.family(), b.family());
    if (families.equals(EnumSet.of(Family.UUID, Family.BINARY))) {
      return Optional.of(Kind.BINARY);
    }
    return Optional.empty();
  }
}
