package dev.lockstep.cli;

import dev.lockstep.model.config.Config;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "up",
    sortOptions = false,
    description = {
      "Run all four services in one process, until stopped.",
      "Kafka and PostgreSQL are embedded, unless the config names others."
    })
final class UpCommand implements Callable<Integer> {
  @CommandLine.ParentCommand Lockstep parent;
  @Spec CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The platforms and checks (default: ${DEFAULT-VALUE}).")
  Path config = Path.of(Config.DEFAULT_FILE);

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the embedded servers keep their data (default: ${DEFAULT-VALUE}).")
  Path data = Path.of("lockstep-data");

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port of the REST API, health and metrics (default: ${DEFAULT-VALUE}).")
  int port = Config.DEFAULT_PORT;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description = "The embedded broker's port, on loopback (default: ${DEFAULT-VALUE}).")
  int kafkaPort = Config.DEFAULT_KAFKA_PORT;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "Where the REST API listens (default: ${DEFAULT-VALUE}). It has no login, and verdicts"
              + " hold row values.")
  String host = Config.LOOPBACK;

  @Override
  public Integer call() {
    return parent
        .servers()
        .up(Config.load(config), data, host, port, kafkaPort, spec.commandLine().getOut());
  }
}
