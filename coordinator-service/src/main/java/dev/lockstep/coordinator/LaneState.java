package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the coordinator remembers of a lane: each side's latest batch. Its fields are its stored
 * form.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class LaneState {
  /** One side's latest batch. */
  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  static final class Part {
    /** 0 until the side has announced a batch. */
    long generation;

    @Nullable String batchId;

    /** The event's place in its topic. */
    String position = "";

    /** The event and the receipt headers of its sendings, in case the slice must be refused. */
    @Nullable String event;

    List<String> receipts = new ArrayList<>();

    /** Whether it has no slice, and may be the batch for which an earlier round waited in vain. */
    boolean mayBeLate;

    /** The plan and the sequence of the measurement that was asked for. */
    @Nullable String planId;

    @Nullable Hash hash;
    long sequence;
    boolean measured;
    boolean remeasured;
    @Nullable Failure failure;

    /** Whether its batch came before the check last ended. */
    boolean lapsed;

    boolean announced() {
      return generation > 0 && !lapsed;
    }
  }

  final Lane lane;
  Both<Part> parts = Both.of(side -> new Part());

  /** The check's, when the latest batch came. */
  long era;

  /** Numbers the lane's measurements and notices. */
  long counter;

  /** Whether there is still something to ask for or to tell the comparator. */
  boolean waiting;

  /** The deadline of the side that has not come, or else the run's time-out. */
  @Nullable Instant dueAt;

  /** The run that the comparator is working on. */
  @Nullable String openRun;

  /** Whether the two latest batches have ended in an error. */
  boolean givenUp;

  /** Why the slice is no value of the slice column. */
  @Nullable String refusal;

  Trigger trigger = Trigger.BATCH;

  /** Set while it is due and no side has announced it: a batch after this time would do. */
  @Nullable Instant expectedSince;

  /** The last day of a full check. */
  @Nullable LocalDate through;

  /** Its scans are deferred until then, and its time-out counts from then. */
  Instant putOffUntil = Instant.EPOCH;

  /** Of the run of the two latest batches, once that has ended. */
  @Nullable String verdictId;

  @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
  LaneState(@JsonProperty("lane") Lane lane) {
    this.lane = lane;
  }

  Part part(Side side) {
    return parts.get(side);
  }

  /** Makes way for a new run. */
  void restart(Trigger by) {
    trigger = by;
    waiting = true;
    openRun = null;
    givenUp = false;
    refusal = null;
    verdictId = null;
    expectedSince = null;
  }

  void putOff(Instant until) {
    putOffUntil = until.isAfter(putOffUntil) ? until : putOffUntil;
  }

  boolean begun() {
    return parts.source().announced() || parts.target().announced();
  }

  boolean isFull() {
    return lane.round() == Launcher.FULL;
  }

  /** Forgets the batches of an earlier era, but not their count. */
  void enter(long current) {
    if (era != current) {
      era = current;
      parts =
          parts.map(old -> {
            var part = new Part();
            part.generation = old.generation;
            part.lapsed = true;
            return part;
          });
    }
  }

  /** The hash of a measurement that was asked for already. */
  Optional<Hash> standingHash() {
    return Stream.of(parts.source(), parts.target())
        .filter(part -> part.planId != null)
        .map(part -> part.hash)
        .filter(Objects::nonNull)
        .findFirst();
  }

  boolean paired() {
    return parts.source().announced() && parts.target().announced();
  }

  /** Whether this is the measurement that the side is still waiting for. */
  boolean awaits(Side side, Task.Batched slice) {
    Part part = part(side);
    return part.sequence == slice.sequence()
        && part.planId != null
        && part.failure == null
        && !part.measured;
  }

  /** The run of the two latest batches. */
  Run run(Check check) {
    Both<Verdict.Origin> origins =
        Both.of(side ->
            new Verdict.Origin(
                check.tables().get(side).platform(),
                check.tables().get(side).table(),
                part(side).announced() ? part(side).generation : 0,
                part(side).batchId));
    String id =
        Ids.of(
            lane.id(),
            requireNonNullElse(parts.source().planId, ""),
            requireNonNullElse(parts.target().planId, ""),
            Long.toString(parts.source().generation),
            Long.toString(parts.target().generation));
    List<String> notes = new ArrayList<>();
    for (Side side : Side.values()) {
      if (part(side).remeasured) {
        notes.add(
            "the "
                + side.label()
                + " was measured again, later than its batch, because a table's columns or the"
                + " check had changed");
      }
      if (part(side).mayBeLate) {
        notes.add(
            "the "
                + side.label()
                + "'s batch has no slice and came after a missed deadline, so it may belong with"
                + " the "
                + side.other().label()
                + "'s batch before this one");
      }
    }
    if (isFull()) {
      notes.add(
          "a full check of the rows, with no rules"
              + (through == null ? "" : ", up to " + through));
    }
    return new Run(
        id,
        check.name(),
        check.version(),
        check.terms().trial(),
        trigger,
        isFull(),
        lane.slice(),
        origins,
        notes);
  }
}
