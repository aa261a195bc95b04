package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.remote.Watch;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Json;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Activity;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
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
    Consumer<Activity> refused =
        run ->
            command
                .getErr()
                .println(
                    "not run: "
                        + Watch.name(run.check(), run.slice())
                        + ": "
                        + Words.plain(requireNonNull(run.refusal())));
    if (!await) {
      runs.stream()
          .filter(run -> run.refusal() == null)
          .forEach(run ->
              out.println(
                  json
                      ? Json.write(run)
                      : "started " + run.id() + "  " + Watch.name(run.check(), run.slice())));
      runs.stream().filter(run -> run.refusal() != null).forEach(refused);
      return runs.stream().anyMatch(run -> run.refusal() != null) ? Lockstep.WRONG_CALL : 0;
    }
    var watch = new Watch(api);
    var printer = new VerdictPrinter(out, json, false);
    try (var progress = new ProgressLine(command.getErr(), watch::status)) {
      return watch
          .await(
              runs,
              verdict -> progress.interrupt(() -> printer.print(verdict)),
              run -> progress.interrupt(() -> refused.accept(run)))
          .exitCode();
    }
  }
}
