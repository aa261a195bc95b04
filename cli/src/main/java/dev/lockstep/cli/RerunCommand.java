package dev.lockstep.cli;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.remote.Watch;
import dev.lockstep.model.Json;
import dev.lockstep.model.config.RerunRequest;
import dev.lockstep.model.config.RunRequest;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.verdict.Status;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "rerun",
    sortOptions = false,
    description = "Repeat the runs whose latest verdicts have some status.")
final class RerunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--status",
      split = ",",
      paramLabel = "STATUS",
      description = "Of those verdicts (default: red,error).")
  List<String> status = List.of("red", "error");

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "The first day on which they were judged, in UTC.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "DATE", description = "The last such day.")
  @Nullable String until;

  @Option(names = "--check", paramLabel = "NAME", description = "Only those of one check.")
  @Nullable String check;

  @Option(names = "--dry-run", description = "Only list them.")
  boolean dryRun;

  @Mixin WaitOptions waiting;
  @Mixin RemoteOptions remote;

  @Override
  public Integer call() {
    Api api = remote.api();
    String answer =
        api.call(
            "POST",
            Routes.RERUNS,
            Api.json(
                new RerunRequest(
                    status.stream().map(Status::parse).toList(),
                    since == null ? null : DayFormat.parseDay(since),
                    until == null ? null : DayFormat.parseDay(until),
                    check,
                    dryRun)));
    if (answer.equals("[]")) {
      spec.commandLine().getErr().println("no latest verdict matches");
    }
    if (!dryRun) {
      return waiting.follow(api, answer, spec.commandLine());
    }
    Json.readList(answer, RunRequest.class)
        .forEach(run ->
            spec.commandLine()
                .getOut()
                .println(
                    waiting.json
                        ? Json.write(run)
                        : "would run "
                            + Watch.name(
                                run.check(), run.slices().stream().findFirst().orElse(null))));
    return 0;
  }
}
