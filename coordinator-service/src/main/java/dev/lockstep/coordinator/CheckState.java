package dev.lockstep.coordinator;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Description;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What the coordinator remembers of a check. Its fields are its stored form. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class CheckState {
  /** What is known of one side's table. */
  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  static final class Table {
    @Nullable Description description;

    /** The task that is describing it. */
    @Nullable String task;

    /** Why it could not be described. The next batch event asks again. */
    @Nullable Failure failure;

    /** Counts the side's batches that had no slice. */
    long unslicedBatches;

    /** Whether it has announced no such batch since it missed a deadline for one. */
    boolean missedRound;

    /** The place in its topic of the side's latest event. */
    String lastEvent = "";

    /** The slice of that event, or of a later run. */
    @Nullable String lastSlice;

    /** Under a pattern, its name as the latest event spelt it, which decides between Ab and ab. */
    @Nullable String spelling;

    boolean unknown() {
      return description == null && failure == null;
    }
  }

  String version = "";
  Both<Table> tables = Both.of(side -> new Table());

  /** Counts the times that the check has ended. A lane's batches count only within their own. */
  long era;

  /** The round that batches with no slice join. */
  long round;

  /** When to stop waiting for one table's description, and measure the other alone. */
  @Nullable Instant wakeAt;

  /** When a side last announced a batch. */
  Instant heardAt = Instant.EPOCH;

  /** Whether it has been run with no batch event. */
  boolean launched;

  /** The latest day that both sides have announced. */
  @Nullable LocalDate latestDay;

  /** From when the period of the full check counts. */
  @Nullable Instant fullAt;

  Table table(Side side) {
    return tables.get(side);
  }

  boolean hasRun() {
    return launched || !tables.source().lastEvent.isEmpty() || !tables.target().lastEvent.isEmpty();
  }

  /** Also drops the task that may be describing it. */
  void describeAnew(Side side, @Nullable String spelling) {
    forget(side);
    table(side).task = null;
    table(side).spelling = spelling;
  }

  void forget(Side side) {
    table(side).description = null;
    table(side).failure = null;
  }
}
