package dev.lockstep.cli;

import dev.lockstep.cli.remote.Watch;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.message.Routes;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "cancel",
    sortOptions = false,
    description = "End a run in an error, and stop its queries.")
final class CancelCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "RUN", description = "Its id, as run and status print it.")
  String id;

  @Mixin RemoteOptions remote;

  @Override
  public Integer call() {
    if (!id.matches("\\p{XDigit}+")) {
      throw new Problem("there is no run " + id + "; lockstep status lists their ids");
    }
    Activity run =
        Json.read(remote.api().call("DELETE", Routes.RUNS + "/" + id, ""), Activity.class);
    spec.commandLine()
        .getOut()
        .println(
            Watch.name(run.check(), run.slice())
                + (run.verdictId() == null
                    ? " has no verdict to wait for"
                    : " has ended, in the verdict " + run.verdictId()));
    return 0;
  }
}
