package dev.lockstep.coordinator;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The checks that have run, and that a new set lacks or gives other tables. Their tables' batches
 * will go unheard, so nothing that was measured for them may be used again.
 */
final class Endings {
  private final Turn turn;
  final Checks next;
  private final List<Check> ended;

  /** The turn has the checks that were in force. */
  Endings(Turn turn, Checks next) {
    this.turn = turn;
    this.next = next;
    List<Check> gone =
        turn.knownChecks()
            .filter(check ->
                !next.named(check.name()).map(Check::tables).equals(Optional.of(check.tables())))
            .toList();
    turn.preloadChecks(gone.stream().map(Check::name));
    ended = gone.stream().filter(check -> turn.state(check).hasRun()).toList();
  }

  /** Those of patterns whose source table no check would have any more. */
  Stream<String> uncovered() {
    return ended.stream()
        .filter(check -> check.shared() && !next.watch(check.tables().get(Side.SOURCE)))
        .map(Check::name);
  }

  void carryOut() {
    if (ended.isEmpty()) {
      return;
    }
    var failure =
        new Failure("the check was removed, or given other tables, before this run ended", null);
    ended.forEach(check -> turn.state(check).era++);
    for (LaneState lane :
        turn.selectLanes(
            "l.dueAt is not null and l.check in (?1)", ended.stream().map(Check::name).toList())) {
      turn.giveUp(turn.checks.named(lane.lane.check()).orElseThrow(), lane, failure);
    }
    turn.save();
  }
}
