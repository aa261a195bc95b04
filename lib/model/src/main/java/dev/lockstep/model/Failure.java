package dev.lockstep.model;

import org.jspecify.annotations.Nullable;

/** Why something could not be checked: the two parts of a {@link Problem}, as data. */
public record Failure(String reason, @Nullable String detail) {
  public String text() {
    return detail == null ? reason : reason + ": " + detail;
  }
}
