package dev.lockstep.coordinator;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.Routine;
import dev.lockstep.messaging.store.Store;
import dev.lockstep.messaging.store.Stores;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Progress;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.reactive.messaging.annotations.Blocking;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/**
 * The coordinator's channels and clock. Each batch of messages, and each tick, is one {@link Turn}.
 */
@Singleton
public class Coordinator {
  static final String NAME = "coordinator";

  private static final Duration TICK = Duration.ofMillis(500);

  /** After a start, unread answers get this long to be read before anything counts as late. */
  private static final Duration CATCH_UP = Duration.ofSeconds(10);

  private final Store store;
  private final Set<String> configured;
  private final Rulebook rulebook;
  private final MeterRegistry meters;
  private final Intake intake;
  private final Routine clock;
  private final Instant caughtUp = Instant.now().plus(CATCH_UP);

  /** The version of the checks under which the waiting lanes were last looked at. */
  private volatile String resumed = "";

  private volatile boolean overdue;

  Coordinator(Config config, Stores stores, KafkaClientService clients, MeterRegistry meters) {
    store = stores.open(NAME);
    configured = CoordinatorMain.platforms(config);
    intake = new Intake(clients);
    rulebook = new Rulebook(config.checkSet(), meters);
    this.meters = meters;
    clock = new Routine("coordinator-clock", TICK, this::tick);
    meters.gauge("lockstep.checks", rulebook, it -> it.latest().set.size());
  }

  void start(@Observes StartupEvent event) {

    clock.start();
  }

  void stop(@Observes ShutdownEvent event) {
    clock.close();
  }

  @Incoming(Intake.CHANNEL)
  @Blocking
  void batches(ConsumerRecords<byte[], byte[]> records) {
    List<Received> events = Received.all(records);
    intake.read(
        events, () -> consume(events, (turn, messages) -> new Admission(turn).admit(messages)));
  }

  @Incoming("coordinator-answers")
  @Blocking
  void answers(ConsumerRecords<byte[], byte[]> records) {
    consume(
        Received.all(records).stream()
            .filter(message -> !message.isOneOf(Answer.Data.class))
            .toList(),
        (turn, messages) ->
            new Followup(turn)
                .answers(messages.stream().map(message -> message.read(Answer.class)).toList()));
  }

  @Incoming("coordinator-progress")
  @Blocking
  void progress(ConsumerRecords<byte[], byte[]> records) {
    consume(
        Received.all(records),
        (turn, messages) ->
            new Followup(turn)
                .progress(messages.stream().map(message -> message.read(Progress.class)).toList()));
  }

  /** Any other platform has no topics, and a task for it would hold up the outbox. */
  void requireKnown(Tx tx, CheckSet inForce, Collection<String> platforms) {
    Set<String> known = new HashSet<>(new Platforms(tx).all().keySet());
    known.addAll(inForce.platforms());
    known.addAll(configured);
    platforms.stream()
        .filter(it -> !known.contains(it))
        .findFirst()
        .ifPresent(it -> {
          throw Platforms.unserved(it, known);
        });
  }

  /** Runs a request as one turn, and then looks at what has come of it. */
  <T> T request(Function<Turn, Supplier<T>> work) {
    return withRulebook((tx, book) -> {
      var turn = new Turn(tx, book.inForce(tx), meters);
      Supplier<T> result = work.apply(turn);
      turn.finish();
      return result.get();
    });
  }

  /** Runs work on the checks in force, in a transaction. */
  <T> T withRulebook(BiFunction<Tx, Rulebook, T> work) {
    List<T> result = new ArrayList<>();
    store.transact(tx -> result.add(work.apply(tx, rulebook)));
    return result.get(0);
  }

  private void tick() {
    store.transact(tx ->
        take(
            tx,
            turn -> {
              turn.wakeChecks();
              if (!resumed.equals(turn.checks.version)) {
                turn.resumeWaitingLanes();
                turn.checks.timetable.forgetOthers(tx);
                tx.afterCommit(() -> resumed = turn.checks.version);
              }
              turn.checks.timetable.act(turn);
              if (tx.now().isAfter(caughtUp)) {
                overdue = new Deadlines(turn).expire(intake.readUpTo());
                turn.queue.reclaim();
              }
            }));

    if (overdue) {
      intake.askBrokers();
    }
  }

  private void consume(List<Received> batch, BiConsumer<Turn, List<Received>> handler) {
    store.consume(batch, (tx, messages) -> take(tx, turn -> handler.accept(turn, messages)));
  }

  private void take(Tx tx, Consumer<Turn> action) {
    var turn = new Turn(tx, rulebook.inForce(tx), meters);
    action.accept(turn);
    turn.finish();
  }
}
