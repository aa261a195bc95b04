package dev.lockstep.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.cli.diff.Diff;
import dev.lockstep.cli.diff.Outputs;
import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.RunRequest;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    sortOptions = false,
    description = "Run a check of the config now, on both sides.",
    footer = {
      "",
      "Examples:",
      "  lockstep run orders 2027-01-01..2027-01-31 --wait",
      "  lockstep run orders 2027-01-03 --here"
    })
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "CHECK", description = "Its name.")
  String name;

  @Parameters(
      index = "1..*",
      paramLabel = "SLICE",
      description =
          "A slice, or a range of days; they share one scan. With none, the whole tables.")
  List<String> slices = new ArrayList<>();

  @Option(
      names = "--full",
      description = "Compare every row, whatever the check's depth or sample, with no rules.")
  boolean full;

  @Option(
      names = "--here",
      description = "Run it in this process, with no server, and keep no record.")
  boolean here;

  @Mixin WaitOptions waiting;
  @Mixin RemoteOptions remote;

  @Override
  public Integer call() {
    var request = new RunRequest(name, slices, full);
    if (here) {
      return runHere(
          request, Config.load(requireNonNullElse(remote.config, Path.of(Config.DEFAULT_FILE))));
    }
    Api api = remote.api();
    return waiting.follow(
        api, api.call("POST", Routes.RUNS, Api.json(request)), spec.commandLine());
  }

  private int runHere(RunRequest request, Config config) {
    Check stated = config.checkSet().named(name);
    SliceRule rule = stated.rules().slice();
    List<String> labels =
        request.slices().stream()
            .map(slice -> rule == null ? slice : rule.label(slice))
            .distinct()
            .toList();
    labels.stream()
        .filter(slice -> rule != null && rule.precedes(slice))
        .findFirst()
        .ifPresent(slice -> {
          throw new Problem("the check starts from a later day than " + slice);
        });
    Check check = full ? stated.inFull(null) : stated;
    var printer = new VerdictPrinter(spec.commandLine().getOut(), waiting.json, false);
    try (var diff =
            new Diff(
                check.tables().map(table -> config.platform(table.platform())),
                check.rules(),
                new Outputs(null, null, _ -> {}));
        var progress = new ProgressLine(spec.commandLine().getErr(), diff::status)) {
      List<Verdict> verdicts = diff.run(check, labels);
      progress.interrupt(() -> verdicts.forEach(printer::print));
      return verdicts.stream().map(Verdict::status).reduce(Status.GREEN, Status::worst).exitCode();
    }
  }
}
