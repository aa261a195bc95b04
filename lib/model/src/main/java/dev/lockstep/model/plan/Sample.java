package dev.lockstep.model.plan;

import dev.lockstep.model.value.Tolerance;
import java.math.BigDecimal;

/**
 * Which keys a sampled check compares.
 *
 * @param byValue whether the key is one whole number, by which any engine can pick rows; if not,
 *     its hash does
 */
public record Sample(BigDecimal share, boolean byValue) {
  public String text() {
    return new Tolerance(share, true).text();
  }
}
