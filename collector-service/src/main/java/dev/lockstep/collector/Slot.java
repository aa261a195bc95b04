package dev.lockstep.collector;

import dev.lockstep.model.message.Task;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tasks of one order, which share a thread and one place in the platform's budget. */
final class Slot {
  /** After this long, the tasks not yet begun go back, so that none waits behind a huge table. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  final String id;
  private final Queue<Task> waiting;
  private final long sinceNanos = System.nanoTime();

  Slot(String id, List<Task> tasks) {
    this.id = id;
    waiting = new ArrayDeque<>(tasks);
  }

  synchronized @Nullable Task next() {
    return waiting.poll();
  }

  /** Takes out some of the tasks that suit, if there are several. */
  synchronized List<Task> takeSeveral(Predicate<Task> suits, int most) {
    List<Task> tasks = waiting.stream().filter(suits).limit(most).toList();
    if (tasks.size() < 2) {
      return List.of();
    }
    waiting.removeAll(tasks);
    return tasks;
  }

  synchronized void putBack(Task task) {
    waiting.add(task);
  }

  /** Takes out the tasks that have waited too long. */
  synchronized List<Task> overdue() {
    if (System.nanoTime() - sinceNanos < PATIENCE.toNanos()) {
      return List.of();
    }
    List<Task> tasks = List.copyOf(waiting);
    waiting.clear();
    return tasks;
  }
}
