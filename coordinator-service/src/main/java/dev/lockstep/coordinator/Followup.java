package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Ids;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Progress;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.plan.Description;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Acts on what collectors and the comparator say about work that is under way. */
final class Followup {
  private final Turn turn;

  Followup(Turn turn) {
    this.turn = turn;
  }

  void answers(List<Answer> answers) {
    List<Answer.News> news = new ArrayList<>();
    for (Answer answer : answers) {
      if (answer instanceof Answer.Serving serving) {
        turn.queue.setBudget(serving.platform(), serving.concurrency());
      } else if (answer instanceof Answer.News item) {
        news.add(item);
      }
    }
    turn.queue.preload(news.stream().map(Answer.News::taskId).toList());
    Map<TaskRow, Task.Work> works = new HashMap<>();
    news.forEach(
        item ->
            turn.queue
                .find(item.taskId())
                .ifPresent(task -> works.computeIfAbsent(task, TaskRow::work)));
    preload(works);
    news.forEach(
        item ->
            turn.queue
                .find(item.taskId())
                .ifPresent(task -> apply(item, task, requireNonNull(works.get(task)))));
  }

  void progress(List<Progress> reports) {
    turn.preloadLanes(reports.stream().map(Progress::lane));
    for (Progress report : reports) {
      LaneState lane = turn.lane(report.lane());
      if (!report.runId().equals(lane.openRun)) {
        continue;
      }
      if (report instanceof Progress.LookCloser closer) {
        Task.Examine work = closer.work();
        String id = Ids.of(work.runId(), Integer.toString(work.step()), work.slice().id());
        turn.checks
            .named(lane.lane.check())
            .filter(check -> turn.queue.find(id).isEmpty())
            .ifPresent(check -> turn.queue.add(id, check, work));
      } else {
        lane.openRun = null;
        lane.dueAt = null;
      }
    }
  }

  /** Reads, in a query for each table, the state that these tasks are about. */
  void preload(Map<TaskRow, Task.Work> works) {
    turn.preloadChecks(
        works.entrySet().stream()
            .filter(entry -> entry.getValue() instanceof Task.Describe)
            .map(entry -> entry.getKey().check));
    turn.preloadLanes(works.values().stream().flatMap(Followup::slices).map(Task.Batched::lane));
  }

  /** The part of a task that no later event has made pointless. */
  Optional<Task.Work> stillNeeded(TaskRow task, Task.Work work) {
    if (work instanceof Task.Measure measure) {
      List<Task.Batched> awaited =
          measure.slices().stream()
              .filter(slice -> turn.lane(slice.lane()).awaits(work.side(), slice))
              .toList();
      return awaited.isEmpty() || turn.checks.named(task.check).isEmpty()
          ? Optional.empty()
          : Optional.of(new Task.Measure(work.side(), measure.scan(), awaited));
    }
    boolean needed =
        work instanceof Task.Examine examine
            ? examine.runId().equals(turn.lane(examine.slice().lane()).openRun)
            : turn.checks
                .named(task.check)
                .filter(check -> task.id.equals(turn.state(check).table(work.side()).task))
                .isPresent();
    return needed ? Optional.of(work) : Optional.empty();
  }

  private void apply(Answer.News news, TaskRow task, Task.Work work) {
    if (news instanceof Answer.Working) {
      turn.queue.renew(task);
      return;
    }
    if (news instanceof Answer.Failed failed
        && failed.passing()
        && (task.leaseUntil == null || turn.queue.retry(task))) {
      return;
    }
    turn.queue.remove(task);
    turn.checks
        .named(task.check)
        .ifPresent(
            check ->
                stillNeeded(task, work)
                    .ifPresent(
                        needed -> {
                          if (news instanceof Answer.Described described) {
                            described(check, needed, described.description());
                          } else if (news instanceof Answer.Failed failed) {
                            failed(check, needed, failed.failure());
                          } else if (needed instanceof Task.Measure) {
                            slices(needed)
                                .forEach(
                                    slice -> measured(turn.lane(slice.lane()).part(work.side())));
                          }
                        }));
  }

  private static void measured(LaneState.Part part) {
    part.measured = true;
    part.event = null;
    part.receipt = null;
  }

  private void described(Check check, Task.Work work, Description description) {
    CheckState state = turn.state(check);
    CheckState.Table table = state.table(work.side());
    if (work instanceof Task.Describe) {
      table.task = null;
    } else if (table.description != null && !description.equals(table.description)) {
      // Tables tend to change together. To learn that now spares measuring this side twice.
      state.forget(work.side().other());
    }
    table.description = description;
    table.failure = null;
    slices(work)
        .map(slice -> turn.lane(slice.lane()))
        .forEach(
            lane -> {
              lane.part(work.side()).planId = null;
              lane.waiting = true;
              lane.openRun = null;
            });
    turn.plan(check);
  }

  private void failed(Check check, Task.Work work, Failure failure) {
    CheckState.Table table = turn.state(check).table(work.side());
    if (work instanceof Task.Describe) {
      table.task = null;
      table.failure = table.description == null ? failure : null;
      turn.plan(check);
    }
    slices(work)
        .map(slice -> turn.lane(slice.lane()))
        .forEach(
            lane -> {
              if (work instanceof Task.Measure) {
                lane.part(work.side()).failure = failure;
              }
              if (lane.waiting) {
                turn.plan(check);
              } else {
                turn.giveUp(check, lane, failure);
              }
            });
  }

  private static Stream<Task.Batched> slices(Task.Work work) {
    if (work instanceof Task.Measure measure) {
      return measure.slices().stream();
    }
    return work instanceof Task.Examine examine ? Stream.of(examine.slice()) : Stream.empty();
  }
}
