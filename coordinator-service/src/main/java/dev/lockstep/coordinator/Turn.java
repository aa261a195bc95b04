package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Notice;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Run;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One transaction's view of the coordinator's state. What is changed through it is saved at its
 * end.
 */
final class Turn {
  final Tx tx;
  final Checks checks;
  final TaskQueue queue;
  final Platforms platforms;
  final Budgets budgets;

  private final MeterRegistry meters;
  private final Rows<CheckRow> checkRows;
  private final Rows<LaneRow> laneRows;
  private final Map<String, CheckState> checkStates = new HashMap<>();
  private final Map<String, LaneState> laneStates = new LinkedHashMap<>();
  private final Map<String, Check> toPlan = new LinkedHashMap<>();

  Turn(Tx tx, Checks checks, MeterRegistry meters) {
    this.tx = tx;
    this.checks = checks;
    this.meters = meters;
    checkRows = tx.rows(CheckRow.class);
    laneRows = tx.rows(LaneRow.class);
    queue = new TaskQueue(this);
    platforms = new Platforms(tx);
    budgets = new Budgets(this);
  }

  void preloadChecks(Stream<String> names) {
    checkRows.preload(names.toList());
  }

  void preloadLanes(Stream<Lane> lanes) {
    laneRows.preload(lanes.map(Lane::id).toList());
  }

  /** Descriptions that were taken for another version of the check are forgotten. */
  CheckState state(Check check) {
    return checkStates.computeIfAbsent(
        check.name(),
        name -> {
          CheckState state =
              checkRows
                  .find(name)
                  .map(row -> Json.read(row.document, CheckState.class))
                  .orElseGet(CheckState::new);
          if (!state.version.equals(check.version())) {
            state.version = check.version();
            Stream.of(Side.values()).forEach(side -> state.describeAnew(side, null));
          }
          return state;
        });
  }

  LaneState lane(Lane lane) {
    return laneStates.computeIfAbsent(
        lane.id(), id -> laneRows.find(id).map(Turn::state).orElseGet(() -> new LaneState(lane)));
  }

  /**
   * The checks that have ever been about to run, which is all that is known of those of a pattern.
   */
  Stream<Check> knownChecks() {
    return tx.selectTexts("select id from coordinator.checks").stream()
        .flatMap(name -> checks.named(name).stream());
  }

  List<LaneState> selectLanes(String condition, Object... parameters) {
    return laneRows.select("from CoordinatorLane l where " + condition, parameters).stream()
        .map(row -> laneStates.computeIfAbsent(row.id, id -> state(row)))
        .toList();
  }

  /** Has the check's waiting lanes looked at before the turn ends. */
  void plan(Check check) {
    toPlan.put(check.name(), check);
  }

  void wakeChecks() {
    for (CheckRow row : checkRows.select("from CoordinatorCheck where wakeAt <= ?1", tx.now())) {
      checks
          .named(row.id)
          .ifPresentOrElse(
              this::plan,
              () -> {
                row.wakeAt = null;
                checkRows.put(row);
              });
    }
  }

  /** When the checks have changed, what was being described for them is out of date. */
  void resumeWaitingLanes() {
    selectLanes("l.waiting = ?1", true)
        .forEach(lane -> checks.named(lane.lane.check()).ifPresent(this::plan));
  }

  /** Tells the comparator that the lane's run is an error, once for each pair of batches. */
  void giveUp(Check check, LaneState lane, Failure failure) {
    lane.waiting = false;
    lane.dueAt = null;
    lane.openRun = null;
    if (!lane.givenUp) {
      lane.givenUp = true;
      Run run = lane.run(check);
      lane.verdictId = run.id();
      tell(new Notice.GivenUp(lane.lane, ++lane.counter, run, failure));
    }
  }

  /** Likewise, and a side that is not measured by now never will be. */
  void abandon(Check check, LaneState lane, Failure failure) {
    Stream.of(Side.values())
        .map(lane::part)
        .filter(part -> part.announced() && !part.measured)
        .forEach(part -> part.failure = failure);
    giveUp(check, lane, failure);
  }

  void tell(Notice notice) {
    tx.send(
        Topics.RUNS,
        notice.lane().check(),
        Ids.of(notice.lane().id(), Long.toString(notice.revision())),
        notice);
  }

  void count(String counter, String... tags) {
    tx.afterCommit(() -> meters.counter(counter, tags).increment());
  }

  void finish() {
    if (!toPlan.isEmpty()) {
      preloadChecks(toPlan.keySet().stream());
      selectLanes("l.waiting = true and l.check in (?1)", List.copyOf(toPlan.keySet()));
      Map<String, List<LaneState>> waiting =
          laneStates.values().stream()
              .filter(lane -> lane.waiting)
              .collect(Collectors.groupingBy(lane -> lane.lane.check()));
      toPlan
          .values()
          .forEach(check ->
              new Planning(this, check).advance(waiting.getOrDefault(check.name(), List.of())));
    }
    queue.release(new Followup(this));
    save();
  }

  void save() {
    platforms.save();
    checkStates.forEach((name, state) -> {
      var row = new CheckRow(name, state);
      if (checkRows.find(name).filter(old -> old.document.equals(row.document)).isEmpty()) {
        checkRows.put(row);
      }
    });
    for (LaneState lane : laneStates.values()) {
      var row = new LaneRow(lane);
      if (laneRows.find(row.id).filter(old -> old.document.equals(row.document)).isEmpty()) {
        laneRows.put(row);
      }
    }
  }

  private static LaneState state(LaneRow row) {
    return Json.read(row.document, LaneState.class);
  }
}
