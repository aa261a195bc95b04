package dev.lockstep.collector;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.scan.Digests;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.Wanted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Does one task: sends its data, and returns what to tell the coordinator. */
final class TaskRunner {
  private final Job job;
  private final KeptDigests kept;
  private final Map<Wanted, Measured> small;
  private final Cost shared;
  private final Consumer<List<Answer>> send;

  /** The small tables have been measured already, along with others, at this cost each. */
  TaskRunner(
      Job job,
      KeptDigests kept,
      Map<Wanted, Measured> small,
      Cost shared,
      Consumer<List<Answer>> send) {
    this.shared = shared;
    this.small = small;
    this.job = job;
    this.kept = kept;
    this.send = send;
  }

  /** Empty unless the task is to measure one slice. A faulty one fails when it is run. */
  static Optional<Wanted> wanted(Task task) {
    try {
      return task.work() instanceof Task.Measure measure && measure.slices().size() == 1
          ? Optional.of(
              new Wanted(
                  measure.scan(), measure.scan().slice(measure.slices().get(0).lane().slice())))
          : Optional.empty();
    } catch (Problem e) {
      return Optional.empty();
    }
  }

  Answer.News run(Task task) {
    return switch (task.work()) {
      case Task.Describe describe ->
          new Answer.Described(task.id(), job.describe(describe.table(), describe.reading()));
      case Task.Errand errand -> {
        if (errand instanceof Task.Counting(Scan scan) && !scan.fits(job.describe(scan))) {
          throw new Problem("the columns of " + scan.table().reference() + " have changed");
        }
        yield new Answer.Replied(task.id(), Json.write(errand.run(job.explorer())));
      }
      case Task.Profiling profiling ->
          new Answer.Profiled(task.id(), job.profile(profiling.profileId(), profiling.spec()));
      case Task.Measure measure -> {
        // A column added since the plan was made would otherwise go unchecked.
        Description now = job.describe(measure.scan());
        if (!now.shape().equals(measure.scan().table().shape())) {
          yield new Answer.Described(task.id(), now);
        }
        if (!measure.scan().fits(now)) {
          throw new Problem("the task names columns that " + now.table().text() + " does not have");
        }
        measure(measure);
        yield new Answer.Finished(task.id(), cost());
      }
      case Task.Examine examine -> {
        examine(examine);
        yield new Answer.Finished(task.id(), cost());
      }
    };
  }

  private Cost cost() {
    return job.cost().plus(shared);
  }

  private void measure(Task.Measure work) {
    Scan scan = work.scan();
    Map<Optional<Slice>, List<Task.Batched>> wanted =
        work.slices().stream()
            .collect(Collectors.groupingBy(batched -> scan.slice(batched.lane().slice())));
    Optional<Slice> first = wanted.keySet().iterator().next();
    Measured known = small.isEmpty() ? null : small.get(new Wanted(scan, first));
    Map<Optional<Slice>, Measured> measured =
        known != null ? Map.of(first, known) : job.measureEach(scan, wanted.keySet());
    measured.forEach(
        (slice, its) -> kept.offer(requireNonNull(wanted.get(slice)).getFirst(), its.digests()));
    Map<Task.Batched, Measurement> complete = new LinkedHashMap<>();
    measured.forEach((slice, its) ->
        requireNonNull(wanted.get(slice))
            .forEach(batched ->
                complete.put(
                    batched, job.withQueries(scan, batched.lane().slice(), its.measurement()))));
    Cost each = cost().share(complete.size());
    send.accept(
        complete.entrySet().stream()
            .<Answer>map(it -> new Answer.Measured(work.side(), it.getKey(), it.getValue(), each))
            .toList());
  }

  private void examine(Task.Examine work) {
    Scan scan = work.scan();
    Digests digests =
        kept.find(work.slice())
            .orElseGet(() -> new Digests(scan, scan.slice(work.slice().lane().slice())));
    try {
      boolean fits = digests.suffice(work.look()) || scan.fits(job.describe(scan));
      // Where rows may come and go, two empty answers would pass for agreement.
      if (!fits && scan.live()) {
        throw new Problem("the columns of " + scan.table().reference() + " changed during the run");
      }
      answer(work, fits ? job.look(digests, work.look()) : Digests.nothing(work.look(), scan));
    } finally {
      kept.offer(work.slice(), digests);
    }
  }

  private void answer(Task.Examine work, Chunks answer) {
    String answerId = UUID.randomUUID().toString();
    try (answer) {
      int index = 0;
      do {
        var bytes = new Bytes(answer.hasNext() ? answer.next() : new byte[0]);
        send.accept(
            List.of(
                new Answer.Chunk(
                    work.slice().lane(),
                    work.runId(),
                    work.step(),
                    work.side(),
                    answerId,
                    index++,
                    !answer.hasNext(),
                    bytes,
                    cost())));
      } while (answer.hasNext());
    }
  }
}
