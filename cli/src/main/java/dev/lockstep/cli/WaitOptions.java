package dev.lockstep.cli;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.remote.Watch;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Json;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Activity;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What a command does once it has started runs. */
@Command
final class WaitOptions {
  @Option(
      names = "--wait",
      description = "Show their progress, print the verdicts, and exit as diff does.")
  boolean await;

  @Option(names = "--json", description = "Print one JSON document a line.")
  boolean json;

  /** Takes the answer that lists the runs, and returns the exit status. */
  int follow(Api api, String answer, CommandLine command) {
    List<Activity> runs = Json.readList(answer, Activity.class);
    PrintWriter out = command.getOut();
    for (Activity run : runs) {
      String name = Watch.name(run.check(), run.slice());
      if (run.refusal() != null) {
        command.getErr().println("not run: " + name + ": " + Words.plain(run.refusal()));
      } else if (!await) {
        out.println(json ? Json.write(run) : "started " + run.id() + "  " + name);
      }
    }
    int status = runs.stream().anyMatch(run -> run.refusal() != null) ? Lockstep.WRONG_CALL : 0;
    if (!await) {
      return status;
    }
    var watch = new Watch(api);
    var printer = new VerdictPrinter(out, json, false);
    try (var progress = new ProgressLine(command.getErr(), watch::status)) {
      return Math.max(
          status,
          watch
              .await(runs, verdict -> progress.interrupt(() -> printer.print(verdict)))
              .exitCode());
    }
  }
}
