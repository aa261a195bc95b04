package dev.lockstep.coordinator;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.verdict.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Silence is an error: gives up the runs whose other side, or whose measurements, have not come in
 * time.
 */
final class Deadlines {
  /** The deadline of a run that a pause holds. */
  private static final Instant HELD = Instant.parse("9999-01-01T00:00:00Z");

  private final Turn turn;

  Deadlines(Turn turn) {
    this.turn = turn;
  }

  /** Returns whether some are due, but must wait until the events up to then have been read. */
  boolean expire(Instant readUpTo) {
    boolean deferred = false;
    for (LaneState lane :
        turn.selectLanes("l.dueAt <= ?1 order by l.dueAt limit 1000", turn.tx.now())) {
      if (lane.dueAt != null && lane.dueAt.isAfter(readUpTo)) {
        deferred = true;
        continue;
      }
      lane.dueAt = null;
      turn.checks
          .named(lane.lane.check())
          .ifPresent(check -> {
            Instant later = lane.putOffUntil.plus(check.terms().timeout());
            if (turn.platforms.hold(check)) {
              lane.dueAt = HELD;
            } else if (lane.expectedSince != null) {
              missBatch(check, lane, lane.expectedSince);
            } else if (lane.paired() && later.isAfter(turn.tx.now())) {
              lane.dueAt = later;
            } else if (lane.paired()) {
              timeOut(check, lane);
            } else {
              missDeadline(check, lane);
            }
          });
    }
    return deferred;
  }

  /** A batch of this slice is due now; with none, any batch since that time. */
  void expect(Check check, @Nullable String slice, Instant since) {
    if (slice == null && turn.state(check).heardAt.isAfter(since)) {
      return;
    }
    LaneState lane =
        turn.lane(new Lane(check.name(), slice, slice == null ? -turn.tx.now().toEpochMilli() : 0));
    if (!lane.begun() && lane.expectedSince == null) {
      lane.trigger = Trigger.DUE;
      lane.expectedSince = since;
      lane.dueAt = turn.tx.now();
    }
  }

  /** After a pause, each of the platform's open runs has its whole time again. */
  void renew(String platform) {
    for (LaneState lane : turn.selectLanes("l.dueAt is not null")) {
      turn.checks
          .named(lane.lane.check())
          .filter(check ->
              check.tables().source().platform().equals(platform)
                  || check.tables().target().platform().equals(platform))
          .filter(_ -> lane.expectedSince == null || HELD.equals(lane.dueAt))
          .ifPresent(check ->
              lane.dueAt =
                  turn.tx
                      .now()
                      .plus(
                          lane.expectedSince != null
                              ? Duration.ZERO
                              : lane.paired()
                                  ? check.terms().timeout()
                                  : check.terms().deadline()));
    }
  }

  private void missBatch(Check check, LaneState lane, Instant since) {
    if (lane.lane.slice() != null || !turn.state(check).heardAt.isAfter(since)) {
      turn.giveUp(
          check,
          lane,
          new Failure(
              "a batch is overdue: neither "
                  + check.tables().source().label()
                  + " nor "
                  + check.tables().target().label()
                  + " was announced",
              null));
    }
  }

  /** The side that came is still measured, so that a late batch of a slice is judged after all. */
  private void missDeadline(Check check, LaneState lane) {
    Side came = lane.parts.source().announced() ? Side.SOURCE : Side.TARGET;
    Check.TableRef late = check.tables().get(came.other());
    boolean waiting = lane.waiting;
    turn.giveUp(
        check,
        lane,
        new Failure(
            late.platform()
                + " announced no batch of "
                + late.table()
                + " within "
                + Words.duration(check.terms().deadline())
                + " of "
                + check.tables().get(came).platform()
                + "'s",
            null));
    lane.waiting = waiting;
    CheckState state = turn.state(check);
    if (lane.lane.slice() == null && state.round == lane.lane.round()) {
      state.round++;
      state.table(came.other()).missedRound = true;
    }
  }

  private void timeOut(Check check, LaneState lane) {
    List<Side> silent = Stream.of(Side.values()).filter(side -> !lane.part(side).measured).toList();
    var failure =
        new Failure(
            "the run did not end within "
                + Words.duration(check.terms().timeout())
                + (silent.isEmpty()
                    ? ""
                    : ": no measurement came from "
                        + silent.stream()
                            .map(side -> check.tables().get(side).platform())
                            .distinct()
                            .collect(joining(" or "))
                        + " (is its collector running?)"),
            null);
    turn.abandon(check, lane, failure);
  }
}
