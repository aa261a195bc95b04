package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.verdict.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts runs that no batch event has: both sides are measured now. */
final class Launcher {
  /**
   * Such runs have rounds of their own, so that no batch pairs with one, and none meets a deadline.
   */
  static final long PLAIN = -1;

  static final long FULL = -2;

  private final Turn turn;

  Launcher(Turn turn) {
    this.turn = turn;
  }

  static Lane lane(Check check, @Nullable String slice, boolean full) {
    return new Lane(
        check.name(), slice, full && check.rules().extent().depth() != Depth.RULES ? FULL : PLAIN);
  }

  /** Why a request cannot be met. */
  Optional<String> obstacle(Check check, @Nullable String slice) {
    SliceRule rule = check.rules().slice();
    if (slice == null) {
      return Optional.empty();
    }
    if (rule != null) {
      return Optional.of("the check starts from " + rule.from()).filter(_ -> rule.precedes(slice));
    }
    CheckState state = turn.state(check);
    boolean used =
        Stream.of(0L, PLAIN)
            .map(round -> turn.lane(new Lane(check.name(), slice, round)))
            .anyMatch(LaneState::begun);
    boolean overtaken =
        used
            && Stream.of(Side.values())
                .map(state::table)
                .anyMatch(table ->
                    (table.lastSlice != null || !table.lastEvent.isEmpty())
                        && !slice.equals(table.lastSlice));
    return Optional.of("the check has no slice column, and a table holds another batch by now")
        .filter(_ -> overtaken);
  }

  LaneState start(Check check, Lane which, Trigger trigger) {
    CheckState state = turn.state(check);
    LaneState lane = turn.lane(which);
    lane.enter(state.era);
    lane.parts =
        Both.of(side -> {
          var part = new LaneState.Part();
          part.generation = lane.part(side).generation + 1;
          part.position = state.table(side).lastEvent;
          state.table(side).failure = null;
          state.table(side).lastSlice =
              which.slice() == null ? state.table(side).lastSlice : which.slice();
          return part;
        });
    lane.restart(trigger);
    lane.dueAt = turn.tx.now().plus(check.terms().timeout());
    if (lane.isFull()) {
      lane.through = state.latestDay;
      state.fullAt = turn.tx.now();
    }
    state.launched = true;
    turn.plan(check);
    return lane;
  }

  /** One that is still under way is left to end, or a slow one would never. */
  void startUnlessOpen(Check check, Lane which, Trigger trigger) {
    if (turn.lane(which).dueAt == null) {
      start(check, which, trigger);
    }
  }

  /**
   * Just after a verdict the two sides are in step, so that is when a full check that is due
   * starts.
   */
  void backUp(Check check, LaneState judged) {
    Duration period = check.terms().full();
    SliceRule rule = check.rules().slice();
    if (period == null
        || judged.isFull()
        || judged.givenUp
        || check.rules().extent().depth() == Depth.RULES
        || (rule != null && rule.history())) {
      return;
    }
    CheckState state = turn.state(check);
    // Checks that begin together are spread over the period.
    Instant since =
        requireNonNullElse(
            state.fullAt,
            turn.tx
                .now()
                .minusMillis(
                    Math.floorMod(
                        HexFormat.fromHexDigitsToLong(Ids.of(check.name()), 0, 16),
                        period.toMillis())));
    state.fullAt = since;
    boolean inStep =
        state.latestDay != null
            || Stream.of(Side.values())
                .allMatch(side -> judged.part(side).position.equals(state.table(side).lastEvent));
    if (inStep && !since.plus(period).isAfter(turn.tx.now())) {
      startUnlessOpen(check, lane(check, null, true), Trigger.PERIOD);
    }
  }

  /** Returns the id that the profile will have. A scheduled one is not queued twice. */
  String profile(ProfileSpec spec, boolean scheduled) {
    String id = Ids.of(spec.name(), UUID.randomUUID().toString());
    String task = scheduled ? Ids.of("profile", spec.name()) : id;
    if (turn.queue.find(task).isEmpty()) {
      turn.queue.add(task, spec.platform(), spec.name(), new Task.Profiling(id, spec));
    }
    return id;
  }
}
