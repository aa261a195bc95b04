package dev.lockstep.cli.remote;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows runs that were started, until each has its verdict. */
public final class Watch {
  private final Api api;
  private volatile String status = "starting";

  public Watch(Api api) {
    this.api = api;
  }

  /** What the run that it waits for is doing, in words. */
  public String status() {
    return status;
  }

  /** Passes on the verdicts in the runs' order, and returns the worst status. */
  public Status await(
      List<Activity> runs, Consumer<Verdict> onVerdict, Consumer<Activity> onRefusal) {
    Status worst = Status.GREEN;
    for (int i = 0; i < runs.size(); i++) {
      Activity run = runs.get(i);
      while (!run.ended()) {
        status = (runs.size() > 1 ? i + " of " + runs.size() + " runs; " : "") + words(run);
        run = Json.read(api.call("GET", Routes.RUNS + "/" + run.id(), ""), Activity.class);
        Threads.sleep(run.ended() ? Duration.ZERO : Api.POLL);
      }
      if (run.verdictId() == null) {
        onRefusal.accept(run);
        worst = Status.ERROR;
      } else {
        Verdict verdict =
            Json.read(api.await(Routes.VERDICTS + "/" + run.verdictId()), Verdict.class);
        onVerdict.accept(verdict);
        worst = worst.worst(verdict.status());
      }
    }
    return worst;
  }

  public static String name(String check, @Nullable String slice) {
    return Words.plain(check + (slice == null ? "" : " " + slice));
  }

  public static String words(Activity run) {
    return run.tasks().isEmpty()
        ? Names.fold(run.state().name())
        : run.tasks().stream()
            .map(task -> task.platform() + ": " + words(task))
            .collect(joining("; "));
  }

  public static String words(Activity.Step task) {
    return task.work()
        + " "
        + Names.fold(task.state().name())
        + (task.state() == Activity.State.DEFERRED
            ? " until " + task.notBefore() + ", " + task.deferred()
            : task.rows() > 0 ? ", " + Words.count(task.rows(), "row") + " read" : "");
  }
}
