package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Progress;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.profile.Profile;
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
      switch (answer) {
        case Answer.Serving serving -> turn.queue.setLimits(serving.platform(), serving.limits());
        case Answer.News item -> news.add(item);
        case Answer.Data _ -> {}
      }
    }
    turn.queue.preload(news.stream().map(Answer.News::taskId).toList());
    Map<TaskRow, Task.Work> works = new HashMap<>();
    news.forEach(item ->
        turn.queue
            .find(item.taskId())
            .ifPresent(task -> works.computeIfAbsent(task, TaskRow::work)));
    preload(works);
    turn.budgets.preload(works);
    for (Answer.News item : news) {
      Optional<TaskRow> task = turn.queue.find(item.taskId());
      if (item instanceof Answer.Working working) {
        // It keeps its slot until the collector says that it has stopped.
        task.ifPresent(row -> {
          row.rowsRead = working.rows();
          turn.queue.lease(row, working.slot());
        });
        if (turn.platforms.isPaused(working.platform())
            || task.flatMap(row -> stillNeeded(row, requireNonNull(works.get(row)))).isEmpty()) {
          turn.queue.stop(working.platform(), working.slot(), working.taskId());
        }
      } else {
        task.ifPresent(row -> apply(item, row, requireNonNull(works.get(row))));
      }
    }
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
        lane.verdictId = report.runId();
        turn.checks
            .named(lane.lane.check())
            .ifPresent(check -> new Launcher(turn).backUp(check, lane));
      }
    }
  }

  /** Reads, in a query for each table, the state that these tasks are about. */
  void preload(Map<TaskRow, Task.Work> works) {
    turn.preloadChecks(works.keySet().stream().map(task -> task.check));
    turn.preloadLanes(works.values().stream().flatMap(Followup::slices).map(Task.Batched::lane));
  }

  /** A whole table holds only its latest batch, so an earlier one can no longer be measured. */
  void failOvertaken(TaskRow task, Task.Work work) {
    Check check = turn.checks.named(task.check).orElse(null);
    if (check == null || !(work instanceof Task.Measure measure)) {
      return;
    }
    for (Task.Batched slice : measure.slices()) {
      LaneState lane = turn.lane(slice.lane());
      Side side = measure.side();
      LaneState.Part part = lane.part(side);
      if (measure.scan().slice(slice.lane().slice()).isEmpty()
          && lane.awaits(side, slice)
          && !part.position.equals(turn.state(check).table(side).lastEvent)) {
        part.failure =
            new Failure(
                "a later batch changed "
                    + check.tables().get(side).label()
                    + " before this one could be measured",
                null);
        turn.giveUp(check, lane, part.failure);
      }
    }
  }

  /** The part of a task that no later event has made pointless. */
  Optional<Task.Work> stillNeeded(TaskRow task, Task.Work work) {
    Optional<Check> check = turn.checks.named(task.check);
    return switch (work) {
      case Task.Measure measure -> {
        List<Task.Batched> awaited =
            measure.slices().stream()
                .filter(slice -> turn.lane(slice.lane()).awaits(measure.side(), slice))
                .toList();
        yield check
            .filter(_ -> !awaited.isEmpty())
            .map(_ -> new Task.Measure(measure.side(), measure.scan(), awaited));
      }
      case Task.Examine examine ->
          Optional.of(work)
              .filter(_ -> examine.runId().equals(turn.lane(examine.slice().lane()).openRun));
      case Task.Describe describe ->
          check
              .filter(it -> task.id.equals(turn.state(it).table(describe.side()).task))
              .map(_ -> work);
      case Task.Profiling _, Task.Errand _ -> Optional.of(work);
    };
  }

  private void apply(Answer.News news, TaskRow task, Task.Work work) {
    if (news instanceof Answer.Returned returned) {
      if (returned.slot().equals(task.slot)) {
        turn.budgets.settle(task, returned.cost());
        turn.queue.takeBack(task);
      }
      return;
    }
    switch (news) {
      case Answer.Finished it -> turn.budgets.finish(task, work, it.cost());
      case Answer.Profiled it -> turn.budgets.finish(task, work, it.profile().cost());
      case Answer.Failed it -> turn.budgets.settle(task, it.cost());
      default -> turn.budgets.settle(task, Cost.NONE);
    }
    if (news instanceof Answer.Failed failed
        && failed.passing()
        && (task.leaseUntil == null || turn.queue.retry(task))) {
      return;
    }
    turn.queue.remove(task);
    if (work instanceof Task.Errand) {
      RemoteExplorer.leave(turn.tx, news);
      return;
    }
    if (work instanceof Task.Profiling asked) {
      Profile profile =
          news instanceof Answer.Failed failed
              ? Profile.failed(asked.profileId(), asked.spec(), failed.failure())
              : ((Answer.Profiled) news).profile();
      turn.tx.send(Topics.PROFILES, profile.name(), profile.id(), profile);
      return;
    }
    turn.checks
        .named(task.check)
        .ifPresent(check ->
            stillNeeded(task, work)
                .map(Task.OfSide.class::cast)
                .ifPresent(needed -> {
                  switch (news) {
                    case Answer.Described described ->
                        described(check, needed, described.description());
                    case Answer.Failed failed -> failed(check, needed, failed.failure());
                    default ->
                        slices(needed)
                            .filter(_ -> needed instanceof Task.Measure)
                            .forEach(
                                slice -> measured(turn.lane(slice.lane()).part(needed.side())));
                  }
                }));
  }

  private static void measured(LaneState.Part part) {
    part.measured = true;
    part.event = null;
    part.receipts.clear();
  }

  private void described(Check check, Task.OfSide work, Description description) {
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
        .forEach(lane -> {
          lane.part(work.side()).planId = null;
          lane.waiting = true;
          lane.openRun = null;
        });
    turn.plan(check);
  }

  private void failed(Check check, Task.OfSide work, Failure failure) {
    CheckState.Table table = turn.state(check).table(work.side());
    if (work instanceof Task.Describe) {
      table.task = null;
      table.failure = table.description == null ? failure : null;
      turn.plan(check);
    }
    slices(work)
        .map(slice -> turn.lane(slice.lane()))
        .forEach(lane -> {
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

  static Stream<Task.Batched> slices(Task.Work work) {
    return switch (work) {
      case Task.Measure measure -> measure.slices().stream();
      case Task.Examine examine -> Stream.of(examine.slice());
      case Task.Describe _, Task.Profiling _, Task.Errand _ -> Stream.empty();
    };
  }
}
