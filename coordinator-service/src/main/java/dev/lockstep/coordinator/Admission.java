package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.store.Rows;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Receipt;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.verdict.Trigger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Takes in batch events. Each new one raises its side's generation in a lane for each of its
 * slices.
 */
final class Admission {
  private static final Logger LOG = Logger.getLogger(Admission.class);

  /** One slice of one event, for one side of one check. */
  private record Arrival(
      Received message, Batch batch, Checks.Watcher watcher, @Nullable String slice) {
    String id() {
      return Ids.of(
          watcher.check().name(),
          watcher.side().label(),
          requireNonNullElse(slice, ""),
          batch.batchId() == null ? "at " + message.position() : "id " + batch.batchId());
    }

    Lane lane(long round) {
      return new Lane(watcher.check().name(), slice, slice == null ? round : 0);
    }

    /** The event as it came; of one with several slices, the part that is about this one. */
    String event() {
      return batch.slices().size() > 1
          ? Json.write(
              new Batch(
                  batch.platform(), batch.table(), List.of(requireNonNull(slice)), batch.batchId()))
          : message.text();
    }
  }

  private final Turn turn;
  private final Rows<EventRow> events;

  Admission(Turn turn) {
    this.turn = turn;
    events = turn.tx.rows(EventRow.class);
  }

  void admit(List<Received> messages) {
    List<List<Arrival>> arrivals = messages.stream().map(this::read).toList();
    List<Arrival> all = arrivals.stream().flatMap(List::stream).toList();
    events.preload(all.stream().map(Arrival::id).toList());
    turn.preloadChecks(all.stream().map(arrival -> arrival.watcher().check().name()));
    turn.preloadLanes(
        all.stream().map(arrival -> arrival.lane(turn.state(arrival.watcher().check()).round)));
    for (int i = 0; i < messages.size(); i++) {
      if (!arrivals.get(i).isEmpty()) {
        reply(
            messages.get(i),
            new Receipt.Accepted(arrivals.get(i).stream().map(this::admit).toList()));
        arrivals.get(i).forEach(this::repeatRefusal);
      }
    }
  }

  private List<Arrival> read(Received message) {
    Batch batch;
    List<Checks.Watcher> watchers;
    try {
      batch = Batch.parse(message.value());
      watchers = turn.checks.watching(batch.platform(), batch.table(), this::described);
    } catch (Problem e) {
      turn.count("lockstep.batches", "outcome", "unreadable");
      turn.tx.send(message.deadLetter(Coordinator.NAME, e.getMessage()));
      reply(message, new Receipt.Refused(null, null, e.getMessage()));
      return List.of();
    }
    turn.count("lockstep.batches", "outcome", watchers.isEmpty() ? "no_check" : "accepted");
    if (watchers.isEmpty()) {
      String reason = turn.checks.unwatched(batch.platform(), batch.table());
      reply(message, new Receipt.Refused(null, null, reason));
      turn.tx.afterCommit(() -> LOG.warnf("%s; its batch event was passed over", reason));
    }
    List<Arrival> arrivals =
        watchers.stream()
            .flatMap(watcher ->
                batch.slices().isEmpty()
                    ? Stream.of(new Arrival(message, batch, watcher, null))
                    : labels(watcher, batch)
                        .map(slice -> new Arrival(message, batch, watcher, slice)))
            .toList();
    if (arrivals.isEmpty() && !watchers.isEmpty()) {
      reply(
          message,
          new Receipt.Refused(
              null, null, "nothing is checked, as the check starts from a later day"));
    }
    return arrivals;
  }

  /** As both sides spell them, and without the days before the check's first. */
  private static Stream<String> labels(Checks.Watcher watcher, Batch batch) {
    SliceRule rule = watcher.check().rules().slice();
    return rule == null
        ? batch.slices().stream()
        : batch.slices().stream()
            .map(slice -> rule.label(watcher.side(), slice))
            .filter(label -> !rule.precedes(label))
            .distinct();
  }

  private Optional<TableName> described(Checks.Watcher watcher) {
    return Optional.ofNullable(turn.state(watcher.check()).table(watcher.side()).description)
        .map(Description::table);
  }

  private void reply(Received message, Receipt receipt) {
    message
        .header(Topics.RECEIPT_HEADER)
        .ifPresent(token ->
            turn.tx.send(Topics.RECEIPTS, token, Ids.of(token, receipt.toString()), receipt));
  }

  /** Whoever waits on a resent event hears of its refusal too, now or when it comes. */
  private void repeatRefusal(Arrival arrival) {
    Optional<String> token = arrival.message().header(Topics.RECEIPT_HEADER);
    if (arrival.slice() == null || token.isEmpty()) {
      return;
    }
    LaneState lane = turn.lane(arrival.lane(0));
    LaneState.Part part = lane.part(arrival.watcher().side());
    if (lane.refusal != null) {
      reply(
          arrival.message(), new Receipt.Refused(lane.lane.check(), arrival.slice(), lane.refusal));
    } else if (part.event != null) {
      part.receipts.add(token.get());
    }
  }

  private Receipt.Entry admit(Arrival arrival) {
    EventRow event =
        events
            .find(arrival.id())
            .orElseGet(() -> {
              var accepted = new EventRow(arrival.id(), announce(arrival), turn.tx.now());
              events.put(accepted);
              return accepted;
            });
    return new Receipt.Entry(
        arrival.watcher().check().name(),
        arrival.slice(),
        arrival.watcher().side(),
        event.generation,
        event.acceptedAt);
  }

  private static void spell(CheckState state, Arrival arrival) {
    Side side = arrival.watcher().side();
    String usual = arrival.watcher().table().table();
    String table =
        TableName.parse(usual).sibling(TableName.parse(arrival.batch().table()).name()).text();
    if (!table.equals(requireNonNullElse(state.table(side).spelling, usual))) {
      state.describeAnew(side, table);
    }
  }

  /** Returns the batch's generation. */
  private long announce(Arrival arrival) {
    Check check = arrival.watcher().check();
    Side side = arrival.watcher().side();
    CheckState state = turn.state(check);
    LaneState lane = turn.lane(arrival.lane(state.round));
    lane.enter(state.era);
    if (check.shared()) {
      spell(state, arrival);
    }
    var part = new LaneState.Part();
    part.generation =
        arrival.slice() == null
            ? ++state.table(side).unslicedBatches
            : lane.part(side).generation + 1;
    part.batchId = arrival.batch().batchId();
    part.event = arrival.event();
    part.position = arrival.message().position();
    state.table(side).lastEvent = part.position;
    state.table(side).lastSlice = arrival.slice();
    if (arrival.slice() == null) {
      part.mayBeLate = state.table(side).missedRound && !lane.part(side.other()).announced();
      state.table(side).missedRound = false;
    }
    lane.parts = lane.parts.with(side, part);
    lane.dueAt = lane.expectedSince == null ? lane.dueAt : null;
    lane.restart(Trigger.BATCH);

    state.heardAt = turn.tx.now();
    if (lane.paired()) {
      Optional.ofNullable(arrival.slice())
          .filter(_ -> check.rules().slice() != null)
          .flatMap(DayFormat.ISO::read)
          .filter(day -> state.latestDay == null || day.isAfter(state.latestDay))
          .ifPresent(day -> state.latestDay = day);
      lane.dueAt = turn.tx.now().plus(check.terms().timeout());
      state.round += arrival.slice() == null ? 1 : 0;
    } else if (lane.dueAt == null) {
      // A rerun does not move the deadline, or one side that runs often would hide the other's
      // silence.
      lane.dueAt = turn.tx.now().plus(check.terms().deadline());
    }
    state.tables.source().failure = null;
    state.tables.target().failure = null;
    turn.plan(check);
    return part.generation;
  }
}
