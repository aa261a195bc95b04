package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Side;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@code batch-done --wait} what became of its event. It is keyed by the event's receipt
 * header.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Receipt.Accepted.class),
  @JsonSubTypes.Type(Receipt.Refused.class)
})
public sealed interface Receipt {
  /** The verdicts that the event leads to. */
  record Accepted(List<Entry> entries) implements Receipt {}

  /** One of the slices will get no verdict after all; with no check, none will. */
  record Refused(@Nullable String check, @Nullable String slice, String reason)
      implements Receipt {}

  /** A verdict to wait for. */
  record Entry(
      String check, @Nullable String slice, Side side, long generation, Instant acceptedAt) {
    /** A later batch's verdict also answers, since that batch has replaced this one. */
    public boolean answeredBy(Verdict verdict) {
      return verdict.check().equals(check)
          && Objects.equals(verdict.slice(), slice)
          && verdict.trigger() == Trigger.BATCH
          && verdict.origin(side).generation() >= generation;
    }
  }
}
