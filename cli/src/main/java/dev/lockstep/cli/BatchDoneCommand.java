package dev.lockstep.cli;

import dev.lockstep.cli.batch.BatchClient;
import dev.lockstep.cli.batch.Pending;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.Batch;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "batch-done",
    sortOptions = false,
    description = "Announce that a job has finished writing a table.")
final class BatchDoneCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "PLATFORM",
      description = "The platform, as the checks name it.")
  String platform;

  @Parameters(index = "1", paramLabel = "TABLE", description = "The table, as the checks name it.")
  String table;

  @Parameters(
      index = "2..*",
      paramLabel = "SLICE",
      description = "What the batch wrote, such as 2027-01-03. Each slice gets its own verdict.")
  List<String> slices = new ArrayList<>();

  @Option(
      names = "--wait",
      description = "Print the verdicts when they come, and exit as diff does.")
  boolean await;

  @Option(names = "--json", description = "With --wait: one JSON verdict a line.")
  boolean json;

  @Option(
      names = "--batch-id",
      paramLabel = "ID",
      description = "Makes it harmless to announce this batch again.")
  @Nullable String batchId;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description = "The brokers (default: those of the config, else the embedded one).")
  @Nullable String kafka;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description =
          "The embedded broker's port, as given to up (default: "
              + Config.DEFAULT_KAFKA_PORT
              + ").")
  @Nullable Integer kafkaPort;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "A config that names the brokers (default: "
              + Config.DEFAULT_FILE
              + ", if there is one).")
  @Nullable Path config;

  @Override
  public Integer call() {
    var batch =
        new Batch(
            platform, table, slices, batchId == null ? UUID.randomUUID().toString() : batchId);
    PrintWriter err = spec.commandLine().getErr();
    try (var client = new BatchClient(bootstrap())) {
      if (!await) {
        client.announce(batch);
        err.println(
            Words.plain(
                "announced "
                    + table
                    + " on "
                    + platform
                    + (slices.isEmpty() ? "" : " for " + Words.list(batch.slices()))));
        return 0;
      }
      try (Pending pending = client.announceAndWatch(batch);
          var progress = new ProgressLine(err, pending::status)) {
        var printer = new VerdictPrinter(spec.commandLine().getOut(), json, false);
        return pending
            .await(verdict -> progress.interrupt(() -> printer.print(verdict)))
            .exitCode();
      }
    }
  }

  private String bootstrap() {
    if (kafka != null) {
      return kafka;
    }
    if (kafkaPort != null) {
      return Config.LOOPBACK + ":" + kafkaPort;
    }
    return Config.loadIfAny(config)
        .flatMap(Config::kafka)
        .orElse(Config.LOOPBACK + ":" + Config.DEFAULT_KAFKA_PORT);
  }
}
