package dev.lockstep.cli;

import dev.lockstep.model.message.Routes;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    sortOptions = false,
    description = "Print the checks and tiers in force, as YAML that apply takes.")
final class ExportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin RemoteOptions remote;

  @Override
  public Integer call() {
    spec.commandLine().getOut().print(remote.api().call("GET", Routes.CHECKS, ""));
    return 0;
  }
}
