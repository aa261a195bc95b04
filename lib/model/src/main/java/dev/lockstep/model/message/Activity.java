package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.verdict.Trigger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the latest run of a check and slice stands.
 *
 * @param id the same for each such run; empty if it was refused at once
 * @param verdictId once it has ended
 * @param refusal why it will have no verdict
 */
public record Activity(
    String id,
    String check,
    @Nullable String slice,
    Trigger trigger,
    State state,
    List<Step> tasks,
    @Nullable Instant dueAt,
    @Nullable String verdictId,
    @Nullable String refusal) {
  /** Of a run, the last that any of its tasks is in. */
  public enum State {
    @JsonProperty("refused")
    REFUSED,
    @JsonProperty("done")
    DONE,
    /** For a side's batch. */
    @JsonProperty("waiting")
    WAITING,
    @JsonProperty("judging")
    JUDGING,
    @JsonProperty("queued")
    QUEUED,
    @JsonProperty("deferred")
    DEFERRED,
    @JsonProperty("paused")
    PAUSED,
    @JsonProperty("running")
    RUNNING
  }

  /**
   * A task.
   *
   * @param work such as describe, measure or examine
   * @param rows how many it has read
   * @param deferred why it must wait
   */
  public record Step(
      String check,
      String platform,
      String work,
      int priority,
      State state,
      long rows,
      @Nullable String deferred,
      Instant notBefore) {}

  public boolean ended() {
    return state == State.DONE || state == State.REFUSED;
  }

  public static Activity refused(String check, @Nullable String slice, String why) {
    return new Activity(
        "", check, slice, Trigger.REQUEST, State.REFUSED, List.of(), null, null, why);
  }
}
