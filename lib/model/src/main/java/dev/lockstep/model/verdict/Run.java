package dev.lockstep.model.verdict;

import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.rule.Depth;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One check on one slice, from one batch on each side: what a verdict is about.
 *
 * @param notes what the verdict should say of how the run came about
 */
public record Run(
    String id,
    String check,
    String checkVersion,
    boolean trial,
    Trigger trigger,
    boolean full,
    @Nullable String slice,
    Both<Verdict.Origin> origins,
    List<String> notes) {
  /** The verdict when it could not be checked. */
  public Verdict failed(Failure failure) {
    return withoutRows(Status.ERROR, failure.text(), failure);
  }

  /** The verdict when the target has nothing to compare. */
  public Verdict lacking(String summary) {
    return withoutRows(Status.RED, summary, null);
  }

  private Verdict withoutRows(Status status, String summary, @Nullable Failure failure) {
    return withoutRows(status, summary, failure, null, notes, origins);
  }

  public Verdict withoutRows(
      Status status,
      String summary,
      @Nullable Failure failure,
      @Nullable Depth depth,
      List<String> allNotes,
      Both<Verdict.Origin> measured) {
    return new Verdict(
        id,
        check,
        slice,
        status,
        summary,
        null,
        List.of(),
        List.of(),
        List.of(),
        0,
        List.of(),
        List.of(),
        allNotes,
        failure,
        measured.source(),
        measured.target(),
        null,
        depth,
        null,
        trigger,
        full,
        checkVersion,
        trial,
        Instant.now().truncatedTo(ChronoUnit.MILLIS));
  }
}
