package dev.lockstep.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.messaging.Outgoing;
import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.Notice;
import dev.lockstep.model.message.Receipt;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves one check's waiting lanes on: describe the tables, plan, ask for measurements, open runs.
 */
final class Planning {
  /** How long a side waits for the other's description before it is measured on a supposition. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Turn turn;
  private final Check check;
  private final CheckState state;

  /** Whether something was refused on the word of descriptions that may have grown old. */
  private boolean doubtful;

  Planning(Turn turn, Check check) {
    this.turn = turn;
    this.check = check;
    state = turn.state(check);
  }

  void advance(List<LaneState> lanes) {
    Instant wakeAt = state.wakeAt;
    state.wakeAt = null;
    if (lanes.isEmpty()) {
      return;
    }
    Stream.of(Side.values()).forEach(this::describeIfUnknown);
    Description source = state.tables.source().description;
    Description target = state.tables.target().description;
    if (source != null && target != null) {
      var tables = new Both<>(source, target);
      planBoth(check, lanes.stream().filter(lane -> !lane.isFull()).toList(), tables);
      lanes.stream()
          .filter(LaneState::isFull)
          .forEach(lane -> planBoth(check.inFull(lane.through), List.of(lane), tables));
    } else if (source != null || target != null) {
      Side known = source != null ? Side.SOURCE : Side.TARGET;
      Failure unknown = state.table(known.other()).failure;
      if (unknown != null) {
        lanes.stream()
            .filter(lane -> !standsAlone(lane) && lane.part(known).announced())
            .forEach(lane -> turn.giveUp(check, lane, unknown));
      }
      if (unknown != null || (wakeAt != null && !wakeAt.isAfter(turn.tx.now()))) {
        planAlone(lanes, known)
            .ifPresent(fault ->
                giveUp(
                    lanes.stream().filter(lane -> lane.part(known).announced()).toList(), fault));
      } else {
        state.wakeAt = requireNonNullElse(wakeAt, turn.tx.now().plus(PATIENCE));
      }
    }
    lanes.stream().filter(lane -> lane.waiting).forEach(this::settleUnplanned);
    if (doubtful) {
      Stream.of(Side.values()).forEach(state::forget);
    }
    if (doubtful && lanes.stream().anyMatch(lane -> lane.waiting)) {
      state.wakeAt = turn.tx.now();
    }
  }

  private void describeIfUnknown(Side side) {
    CheckState.Table table = state.table(side);
    if (table.unknown() && (table.task == null || turn.queue.find(table.task).isEmpty())) {
      table.task = Ids.of(check.name(), check.version(), side.label(), turn.tx.now().toString());
      turn.queue.add(
          table.task,
          check,
          new Task.Describe(
              side,
              requireNonNullElse(table.spelling, check.tables().get(side).table()),
              check.rules().reading(side)));
    }
  }

  /** If the two do not fit, one table may be put right; so each is still measured at its batch. */
  private void planBoth(Check form, List<LaneState> lanes, Both<Description> tables) {
    if (lanes.isEmpty()) {
      return;
    }
    Plan plan;
    try {
      plan = Planner.plan(form, tables);
    } catch (Problem e) {
      Stream.of(Side.values()).forEach(side -> planAlone(lanes, side));
      giveUp(lanes, e.failure());
      return;
    }
    lanes.stream()
        .collect(Collectors.groupingBy(lane -> lane.standingHash().orElse(plan.hash())))
        .forEach((hash, some) ->
            follow(
                hash == plan.hash() ? plan : Planner.plan(form, tables, hash),
                some,
                List.of(Side.values())));
  }

  /** Returns why the rules do not fit even this one table. */
  private Optional<Failure> planAlone(List<LaneState> all, Side side) {
    List<LaneState> lanes = all.stream().filter(this::standsAlone).toList();
    if (lanes.isEmpty()) {
      return Optional.empty();
    }
    Plan plan;
    try {
      plan = Planner.planAlone(check, side, requireNonNull(state.table(side).description));
    } catch (Problem e) {
      return Optional.of(e.failure());
    }
    follow(plan, lanes, List.of(side));
    return Optional.empty();
  }

  /** Whether a side can be measured for it before the other's table is known. */
  private boolean standsAlone(LaneState lane) {
    return !lane.isFull() && Planner.plansAlone(check);
  }

  /** The fault is the plan's and neither side's, so the next event tries afresh. */
  private void giveUp(List<LaneState> lanes, Failure fault) {
    doubtful = true;
    lanes.stream().filter(lane -> lane.waiting).forEach(lane -> turn.giveUp(check, lane, fault));
  }

  /** The sides are those whose tables the plan really knows. */
  private void follow(Plan plan, List<LaneState> lanes, List<Side> sides) {
    boolean whole = sides.size() == 2;
    Both<List<Task.Batched>> toMeasure = Both.of(side -> new ArrayList<>());
    Both<Scan> scans = Both.of(side -> plan.scan(side, true));
    for (LaneState lane : lanes) {
      if (refuse(lane, sides.stream().map(scans::get).toList())) {
        continue;
      }
      for (Side side : sides) {
        LaneState.Part part = lane.part(side);
        if (part.announced()
            && part.failure == null
            && (part.planId == null || (whole && !plan.id().equals(part.planId)))) {
          toMeasure.get(side).add(ask(lane, side, plan));
        }
      }
      if (whole && lane.paired() && failure(lane).isEmpty()) {
        open(lane, plan);
      }
    }
    for (Side side : sides) {
      List<Task.Batched> slices = toMeasure.get(side);
      for (int from = 0; from < slices.size(); from += Batch.MAX_SLICES) {
        List<Task.Batched> scanned =
            slices.subList(from, Math.min(slices.size(), from + Batch.MAX_SLICES));
        turn.queue.add(
            Ids.of(scanned.get(0).id(), plan.id()),
            check,
            new Task.Measure(side, scans.get(side), scanned));
      }
    }
  }

  private static Task.Batched ask(LaneState lane, Side side, Plan plan) {
    LaneState.Part part = lane.part(side);
    part.remeasured |= part.measured;
    part.measured = false;
    part.planId = plan.id();
    part.hash = plan.hash();
    part.sequence = ++lane.counter;
    return new Task.Batched(lane.lane, part.sequence);
  }

  private void open(LaneState lane, Plan plan) {
    lane.waiting = false;
    if (lane.givenUp) {
      return;
    }
    Run run = lane.run(check);
    lane.openRun = run.id();
    turn.tell(
        new Notice.Opened(
            lane.lane, ++lane.counter, run, plan, lane.parts.map(part -> part.sequence)));
  }

  /** Ends the wait of a lane that has failed, or whose only batch is being measured. */
  private void settleUnplanned(LaneState lane) {
    for (Side side : Side.values()) {
      Optional.ofNullable(state.table(side).failure)
          .ifPresent(failure -> failIfUnasked(lane.part(side), failure));
    }
    boolean allAsked =
        Stream.of(Side.values())
            .map(lane::part)
            .noneMatch(part -> part.announced() && part.planId == null && part.failure == null);
    if (!allAsked) {
      return;
    }
    // A standing measurement is kept, but without its table's description there can be no run.
    Optional<Failure> failure =
        failure(lane)
            .or(() ->
                Stream.of(Side.values())
                    .filter(side -> lane.paired())
                    .map(side -> state.table(side).failure)
                    .filter(Objects::nonNull)
                    .findFirst());
    if (failure.isPresent()) {
      turn.giveUp(check, lane, failure.get());
    } else if (!lane.paired()) {
      lane.waiting = false;
    }
  }

  /** A slice that is no value of the slice column is a bad event, and no run. */
  private boolean refuse(LaneState lane, List<Scan> scans) {
    String slice = lane.lane.slice();
    try {
      scans.forEach(scan -> scan.slice(slice));
      return false;
    } catch (Problem e) {
      // Only a slice that someone named can be sent back.
      if (slice == null || lane.trigger == Trigger.SCHEDULE) {
        turn.abandon(check, lane, e.failure());
        return true;
      }
      for (LaneState.Part part : List.of(lane.parts.source(), lane.parts.target())) {
        String id = Ids.of(lane.lane.id(), Long.toString(++lane.counter));
        if (part.event != null) {
          turn.tx.send(
              Outgoing.deadLetter(
                  Coordinator.NAME,
                  id,
                  Topics.BATCHES,
                  part.event.getBytes(UTF_8),
                  e.getMessage()));
        }
        part.receipts.forEach(token ->
            turn.tx.send(
                Topics.RECEIPTS,
                token,
                id,
                new Receipt.Refused(check.name(), slice, e.getMessage())));
        part.event = null;
        part.receipts.clear();
        failIfUnasked(part, e.failure());
      }
      doubtful = true;
      lane.refusal = e.getMessage();
      lane.waiting = false;
      lane.dueAt = null;
      return true;
    }
  }

  private static void failIfUnasked(LaneState.Part part, Failure failure) {
    if (part.announced() && part.planId == null && part.failure == null) {
      part.failure = failure;
    }
  }

  private static Optional<Failure> failure(LaneState lane) {
    return Stream.of(Side.values())
        .map(side -> lane.part(side).failure)
        .filter(Objects::nonNull)
        .findFirst();
  }
}
