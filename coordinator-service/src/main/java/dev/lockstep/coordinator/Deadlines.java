package dev.lockstep.coordinator;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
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

  void expire() {
    for (LaneState lane :
        turn.selectLanes("l.dueAt <= ?1 order by l.dueAt limit 1000", turn.tx.now())) {
      lane.dueAt = null;
      turn.checks
          .named(lane.lane.check())
          .ifPresent(
              check -> {
                if (lane.paired()) {
                  timeOut(check, lane);
                } else {
                  missDeadline(check, lane);
                }
              });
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
                + Words.duration(check.deadline())
                + " of "
                + check.tables().get(came).platform()
                + "'s",
            null));
    lane.waiting = waiting;
    if (lane.lane.slice() == null) {
      turn.state(check).round = Math.max(turn.state(check).round, lane.lane.round() + 1);
    }
  }

  /** A side that is not measured by now never will be: its table has moved on. */
  private void timeOut(Check check, LaneState lane) {
    List<Side> silent = Stream.of(Side.values()).filter(side -> !lane.part(side).measured).toList();
    var failure =
        new Failure(
            "the run did not end within "
                + Words.duration(check.timeout())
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
