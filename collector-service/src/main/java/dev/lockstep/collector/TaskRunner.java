package dev.lockstep.collector;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.Bytes;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Does one task: sends its data, and returns what to tell the coordinator. */
final class TaskRunner {
  private final Job job;
  private final KeptDigests kept;
  private final Map<Wanted, Measured> small;
  private final Consumer<List<Answer>> send;

  /** The small tables have been measured already, along with others. */
  TaskRunner(Job job, KeptDigests kept, Map<Wanted, Measured> small, Consumer<List<Answer>> send) {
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
    if (task.work() instanceof Task.Describe describe) {
      return new Answer.Described(task.id(), job.describe(describe.table(), describe.reading()));
    }
    if (task.work() instanceof Task.Measure measure) {
      // A column added since the plan was made would otherwise go unchecked.
      Description now = job.describe(measure.scan());
      if (!now.shape().equals(measure.scan().table().shape())) {
        return new Answer.Described(task.id(), now);
      }
      if (!measure.scan().fits(now)) {
        throw new Problem("the task names columns that " + now.table().text() + " does not have");
      }
      measure(measure);
    } else {
      examine((Task.Examine) task.work());
    }
    return new Answer.Finished(task.id());
  }

  private void measure(Task.Measure work) {
    Scan scan = work.scan();
    Map<Optional<Slice>, List<Task.Batched>> wanted =
        work.slices().stream()
            .collect(Collectors.groupingBy(batched -> scan.slice(batched.lane().slice())));
    List<Answer> answers = new ArrayList<>();
    measure(scan, wanted.keySet())
        .forEach((slice, measured) -> {
          List<Task.Batched> sharing = requireNonNull(wanted.get(slice));
          sharing.forEach(batched ->
              answers.add(new Answer.Measured(work.side(), batched, measured.measurement())));
          kept.offer(sharing.get(0), measured.digests());
        });
    send.accept(answers);
  }

  /** The empty slice is the whole table. */
  private Map<Optional<Slice>, Measured> measure(Scan scan, Set<Optional<Slice>> slices) {
    Optional<Slice> first = slices.iterator().next();
    Measured known = small.isEmpty() ? null : small.get(new Wanted(scan, first));
    if (known != null) {
      return Map.of(first, known);
    }
    Map<Optional<Slice>, Measured> measured = new LinkedHashMap<>();
    job.measure(scan, slices.stream().flatMap(Optional::stream).toList())
        .forEach((slice, result) -> measured.put(Optional.of(slice), result));
    if (slices.contains(Optional.empty())) {
      measured.put(Optional.empty(), job.measure(scan));
    }
    return Collections.unmodifiableMap(measured);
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
                    bytes)));
      } while (answer.hasNext());
    }
  }
}
