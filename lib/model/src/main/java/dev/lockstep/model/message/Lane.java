package dev.lockstep.model.message;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one check on one slice, each of which replaces the one before. With no slice, each
 * pair of batches is a round with a lane of its own, since those measurements pair only once.
 */
public record Lane(String check, @Nullable String slice, long round) {
  public String id() {
    return Ids.of(check, requireNonNullElse(slice, ""), Long.toString(round));
  }
}
