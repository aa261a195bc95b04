package dev.lockstep.cli;
import dev.lockstep.model.message.Routes;

import dev.lockstep.model.config.Config;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
    spec.commandLine()
        .getOut()
        .print(remote.api().call("GET", Routes.CHECKS, ""));
    return 0;
  }
}
