package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.remote.Watch;
import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.message.PlatformLoad;
import dev.lockstep.model.message.Routes;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    sortOptions = false,
    description =
        "Show each platform's budget and deferred tasks, and the runs that have no verdict yet.")
final class StatusCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin RemoteOptions remote;

  @Override
  public Integer call() {
    Api api = remote.api();
    PrintWriter out = spec.commandLine().getOut();
    for (PlatformLoad load :
        Json.readList(api.call("GET", Routes.PLATFORMS, ""), PlatformLoad.class)) {
      out.println(
          Terminal.bold(load.platform())
              + "  "
              + (load.paused() ? "paused, " : "")
              + Words.number(load.queued())
              + " queued, "
              + Words.number(load.deferred())
              + " deferred"
              + (load.budgetMillis() == null
                  ? ""
                  : "; "
                      + time(requireNonNull(load.spentMillis()))
                      + " of "
                      + time(load.budgetMillis())
                      + " spent today"));
      load.tasks()
          .forEach(
              task -> out.println("  " + Words.plain(task.check()) + ": " + Watch.words(task)));
    }
    Json.readList(api.call("GET", Routes.RUNS, ""), Activity.class)
        .forEach(run ->
            out.println(
                Terminal.faint(run.id())
                    + "  "
                    + Terminal.bold(Watch.name(run.check(), run.slice()))
                    + "  "
                    + Names.fold(run.state().name())));
    return 0;
  }

  private static String time(long millis) {
    return Words.duration(Duration.ofMillis(millis).truncatedTo(ChronoUnit.SECONDS));
  }
}
