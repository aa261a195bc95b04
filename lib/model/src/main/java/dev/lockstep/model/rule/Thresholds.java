package dev.lockstep.model.rule;

import dev.lockstep.model.Problem;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.verdict.Status;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How far a figure may be from the source's before it is yellow, and before it is red.
 *
 * @param red null if no difference is
 */
public record Thresholds(Tolerance yellow, @Nullable Tolerance red) {
  private static final Tolerance ZERO = new Tolerance(BigDecimal.ZERO, false);
  public static final Thresholds EXACT = new Thresholds(ZERO, ZERO);

  public static Thresholds of(Optional<Tolerance> yellow, Optional<Tolerance> red) {
    if (yellow.isPresent()
        && red.isPresent()
        && yellow.get().covers(red.get())
        && !red.get().covers(yellow.get())) {
      throw new Problem("red must be at least as much as yellow");
    }
    return yellow.isEmpty() && red.isEmpty()
        ? EXACT
        : new Thresholds(yellow.orElse(ZERO), red.orElse(null));
  }

  /** A relative threshold is a share of the whole. */
  public Status judge(BigDecimal difference, BigDecimal whole) {
    Predicate<Tolerance> within =
        limit -> limit.accepts(BigDecimal.ZERO, difference, whole.abs(), 1);
    return red != null && !within.test(red)
        ? Status.RED
        : within.test(yellow) ? Status.GREEN : Status.YELLOW;
  }

  /** For a difference that has no size. */
  public Status worst() {
    return red == null ? Status.YELLOW : Status.RED;
  }
}
