package dev.lockstep.model.message;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sent when a run ends other than green, or green after that. It holds no row values. */
public record Alert(
    String check,
    @Nullable String slice,
    Status status,
    @Nullable Status previous,
    String summary,
    String verdictId) {
  public static Optional<Alert> of(Verdict verdict, @Nullable Status previous) {
    if (verdict.status() == Status.GREEN && (previous == null || previous == Status.GREEN)) {
      return Optional.empty();
    }
    String summary = verdict.error() == null ? verdict.summary() : verdict.error().reason();
    return Optional.of(
        new Alert(
            verdict.check(), verdict.slice(), verdict.status(), previous, summary, verdict.id()));
  }
}
