package dev.lockstep.collector;

import static java.util.Objects.requireNonNull;

import dev.lockstep.messaging.Outgoing;
import dev.lockstep.messaging.Publisher;
import dev.lockstep.messaging.Received;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Order;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.SmallTables;
import dev.lockstep.platforms.scan.Wanted;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs one platform's tasks on worker threads, and keeps their leases alive. */
final class Worker {
  private static final Logger LOG = Logger.getLogger(Worker.class);

  /**
   * An order this old has been released again long since. The margin is for clocks that disagree.
   */
  private static final Duration STALE = Duration.ofMinutes(10);

  private static final int BEATS_BETWEEN_GREETINGS = 30;

  /** A task that this collector answers for. */
  private static final class Held {
    final Slot slot;
    final Job job;
    volatile boolean stopped;

    /** The job in which it is being measured along with others. */
    volatile @Nullable Job shared;

    Held(Slot slot, Job job) {
      this.slot = slot;
      this.job = job;
    }
  }

  private final Platform platform;
  private final KeptDigests kept;
  private final Publisher publisher;
  private final MeterRegistry meters;
  private final ExecutorService threads;
  private final ExecutorService errands = Executors.newCachedThreadPool(Threads.named("errand"));
  private final Map<String, Held> held = new ConcurrentHashMap<>();
  private long beats;

  Worker(Platform platform, KeptDigests kept, Publisher publisher, MeterRegistry meters) {
    this.platform = platform;
    this.kept = kept;
    this.publisher = publisher;
    this.meters = meters;
    threads =
        Executors.newFixedThreadPool(platform.config().concurrency(), Threads.named(platform()));
    var tags = io.micrometer.core.instrument.Tags.of("platform", platform());
    meters.more().counter("lockstep.rows.read", tags, platform, Platform::rowsRead);
    meters.gaugeMapSize("lockstep.tasks.running", tags, held);
  }

  String platform() {
    return platform.config().name();
  }

  /** Never blocks, since it is called on the consumer's thread. */
  void accept(Received message) {
    try {
      Order order = message.read(Order.class);
      if (order instanceof Order.Stop stop) {
        Held task = held.get(stop.taskId());
        if (task != null) {
          task.stopped = true;
          errands.execute(task.job::cancel);
          Optional.ofNullable(task.shared).ifPresent(shared -> errands.execute(shared::cancel));
        }
      } else if (order instanceof Order.Start start
          && start.releasedAt().plus(STALE).isAfter(Instant.now())) {
        List<Task> tasks =
            start.tasks().stream().filter(task -> !held.containsKey(task.id())).toList();
        var slot = new Slot(start.slot(), tasks);
        tasks.forEach(task ->
            held.put(
                task.id(),
                new Held(
                    slot,
                    platform
                        .job(
                            switch (task.work()) {
                              case Task.OfSide _ -> "check=" + task.check();
                              case Task.Profiling _ -> "profile=" + task.check();
                              case Task.Errand _ -> task.check();
                            })
                        .withSpare(start.spare()))));
        threads.execute(() -> run(slot));
      }
    } catch (Problem | NullPointerException e) {
      errands.execute(() ->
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
          outgoing(platform(), new Answer.Serving(platform(), platform.config().limits())));
    }
    // Under the lock, so that no renewal follows the word that its task has ended.
    CompletableFuture<Void> sent;
    synchronized (held) {
      held.forEach((id, task) ->
          messages.add(
              outgoing(
                  id, new Answer.Working(id, platform(), task.slot.id, task.job.cost().rows()))));
      sent = publisher.send(messages);
    }
    sent.join();
    platform.closeIdleConnections();
    kept.expire();
  }

  /** Gives back the tasks that are stuck behind a long one. */
  void handBack() {
    for (Slot slot : held.values().stream().map(task -> task.slot).distinct().toList()) {
      slot.overdue().forEach(task -> end(new Answer.Returned(task.id(), slot.id, Cost.NONE)));
    }
  }

  void close() {
    threads.shutdownNow();
    platform.close();
  }

  private void run(Slot slot) {
    Job shared = platform.job("small tables");
    List<Task> together =
        slot.takeSeveral(
            task -> TaskRunner.wanted(task).filter(it -> shared.gathers(it.scan())).isPresent(),
            SmallTables.A_QUERY);
    together.forEach(task -> requireNonNull(held.get(task.id())).shared = shared);
    Map<Wanted, Measured> small =
        shared.measureSmall(
            together.stream().flatMap(task -> TaskRunner.wanted(task).stream()).toList());
    for (Task task : together) {
      if (TaskRunner.wanted(task).filter(small::containsKey).isPresent()) {
        run(task, small, shared.cost().share(small.size()));
      } else {
        slot.putBack(task);
      }
    }
    Stream.generate(slot::next)
        .takeWhile(Objects::nonNull)
        .forEach(task -> run(task, Map.of(), Cost.NONE));
  }

  private void run(Task task, Map<Wanted, Measured> small, Cost shared) {
    long start = System.nanoTime();
    Held mine = requireNonNull(held.get(task.id()));
    Answer.News outcome;
    try {
      outcome =
          new TaskRunner(mine.job, kept, small, shared, answers -> send(task, answers)).run(task);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      Problem problem = Problem.of(e);
      if (threads.isShutdown()) {
        return;
      }
      if (mine.stopped) {
        outcome = new Answer.Returned(task.id(), mine.slot.id, mine.job.cost());
      } else {
        LOG.warnf(problem.getCause(), "check %s: %s", task.check(), problem.getMessage());
        outcome =
            new Answer.Failed(task.id(), problem.failure(), problem.passing(), mine.job.cost());
      }
    }
    meters
        .timer(
            "lockstep.tasks",
            "platform",
            platform(),
            "work",
            Names.fold(task.work().getClass().getSimpleName()),
            "outcome",
            outcome instanceof Answer.Failed
                ? "failed"
                : outcome instanceof Answer.Returned ? "cancelled" : "done")
        .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    end(outcome);
  }

  private void end(Answer.News outcome) {
    synchronized (held) {
      held.remove(outcome.taskId());
      // If this is lost, the lease lapses and the task comes again.
      var _ = publisher.send(List.of(outgoing(outcome.taskId(), outcome)));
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
