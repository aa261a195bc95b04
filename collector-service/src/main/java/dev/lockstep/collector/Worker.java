package dev.lockstep.collector;

import dev.lockstep.messaging.Outgoing;
import dev.lockstep.messaging.Publisher;
import dev.lockstep.messaging.Received;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.platforms.Platform;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Runs one platform's tasks on worker threads, and keeps their leases alive. */
final class Worker {
  private static final Logger LOG = Logger.getLogger(Worker.class);

  /** A task this old has been released again long since. The margin is for clocks that disagree. */
  private static final Duration STALE = Duration.ofMinutes(10);

  private static final int BEATS_BETWEEN_GREETINGS = 30;

  private final Platform platform;
  private final KeptDigests kept;
  private final Publisher publisher;
  private final MeterRegistry meters;
  private final ExecutorService threads;
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private long beats;

  Worker(Platform platform, KeptDigests kept, Publisher publisher, MeterRegistry meters) {
    this.platform = platform;
    this.kept = kept;
    this.publisher = publisher;
    this.meters = meters;
    threads =
        Executors.newFixedThreadPool(platform.config().concurrency(), Threads.named(platform()));
    meters
        .more()
        .counter(
            "lockstep.rows.read",
            io.micrometer.core.instrument.Tags.of("platform", platform()),
            platform,
            Platform::rowsRead);
    meters.gaugeCollectionSize(
        "lockstep.tasks.running",
        io.micrometer.core.instrument.Tags.of("platform", platform()),
        running);
  }

  String platform() {
    return platform.config().name();
  }

  void accept(Received message) {
    try {
      Task task = message.read(Task.class);
      if (task.releasedAt().plus(STALE).isBefore(Instant.now())) {
        LOG.debugf("task %s is stale", task.id());
      } else if (running.add(task.id())) {
        threads.execute(() -> run(task));
      }
    } catch (Problem | NullPointerException e) {
      threads.execute(
          () ->
              publisher
                  .send(List.of(message.deadLetter(Collector.NAME, Problem.of(e).getMessage())))
                  .join());
    }
  }

  /** Renews the leases, and now and then tells the coordinator the platform's budget. */
  void beat() {
    List<Outgoing> messages = new ArrayList<>();
    if (beats++ % BEATS_BETWEEN_GREETINGS == 0) {
      messages.add(
          outgoing(platform(), new Answer.Serving(platform(), platform.config().concurrency())));
    }
    // Under the lock, so that no renewal follows the word that its task has ended.
    CompletableFuture<Void> sent;
    synchronized (running) {
      running.forEach(id -> messages.add(outgoing(id, new Answer.Working(id))));
      sent = publisher.send(messages);
    }
    sent.join();
    platform.closeIdleConnections();
    kept.expire();
  }

  void close() {
    threads.shutdownNow();
    platform.close();
  }

  private void run(Task task) {
    long start = System.nanoTime();
    Answer.News outcome;
    try {
      outcome = new TaskRunner(platform, kept, answers -> send(task, answers)).run(task);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      Problem problem = Problem.of(e);
      if (threads.isShutdown()) {
        return;
      }
      LOG.warnf(problem.getCause(), "check %s: %s", task.check(), problem.getMessage());
      outcome = new Answer.Failed(task.id(), problem.failure(), problem.passing());
    }
    meters
        .timer(
            "lockstep.tasks",
            "platform",
            platform(),
            "work",
            Names.fold(task.work().getClass().getSimpleName()),
            "outcome",
            outcome instanceof Answer.Failed ? "failed" : "done")
        .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    synchronized (running) {
      running.remove(task.id());
      // If this is lost, the lease lapses and the task comes again.
      var unused = publisher.send(List.of(outgoing(task.id(), outcome)));
    }
  }

  private void send(Task task, List<Answer> answers) {
    try {
      publisher.send(answers.stream().map(answer -> outgoing(task.id(), answer)).toList()).join();
    } catch (CompletionException e) {
      throw new Problem("cannot send to Kafka", e.getMessage(), true);
    }
  }

  /** One task's answers share a key, and so keep their order. */
  private Outgoing outgoing(String key, Answer answer) {
    return Outgoing.of(
        Collector.NAME, Topics.measurements(platform()), key, UUID.randomUUID().toString(), answer);
  }
}
