package dev.lockstep.cli;

import dev.lockstep.model.config.Config;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    sortOptions = false,
    description = {
      "Play a parallel run on sample data, and print the verdicts.",
      "It loads TPC-H data into two embedded databases, plants a few faults, and stays up"
          + " afterwards. Its data is removed when it stops."
    })
final class DemoCommand implements Callable<Integer> {
  @CommandLine.ParentCommand Lockstep parent;
  @Spec CommandSpec spec;

  @Option(names = "--exit", description = "Stop after the last verdict.")
  boolean exit;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The port of the REST API (default: "
              + Config.DEFAULT_PORT
              + ", or any if that is taken).")
  @Nullable Integer port;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description =
          "The broker's port (default: "
              + Config.DEFAULT_KAFKA_PORT
              + ", or any if that is taken).")
  @Nullable Integer kafkaPort;

  @Override
  public Integer call() {
    return parent
        .servers()
        .demo(
            Optional.ofNullable(port),
            Optional.ofNullable(kafkaPort),
            exit,
            spec.commandLine().getOut());
  }
}
