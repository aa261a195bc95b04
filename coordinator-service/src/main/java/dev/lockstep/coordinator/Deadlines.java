package dev.lockstep.coordinator;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Silence is an error: gives up the runs whose other side, or whose measurements, have not come in
 * time.
 */
final class Deadlines {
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
            if (lane.paired()) {
              timeOut(check, lane);
            } else {
              missDeadline(check, lane);
            }
          });
    }
    return deferred;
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

  /** A side that is not measured by now never will be: its table has moved on. */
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
    silent.forEach(side -> lane.part(side).failure = failure);
    turn.giveUp(check, lane, failure);
  }
}
