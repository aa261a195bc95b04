package dev.lockstep.standalone.demo;

import dev.lockstep.cli.batch.BatchClient;
import dev.lockstep.messaging.boot.Boot;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Config;
import dev.lockstep.standalone.Stack;
import dev.lockstep.standalone.embedded.Postgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * {@code lockstep demo}: the whole product on sample data, in a folder that is removed afterwards.
 */
public final class Demo {
  private static final String CONFIG =
      """
      platforms:
        legacy: {url: "%1$s", user: checker, password: "%3$s"}
        dws: {url: "%2$s", user: checker, password: "%3$s"}
      checks:
        orders:
          source: {platform: legacy, table: orders}
          target: {platform: dws, table: orders}
          slice: {column: o_orderdate}
          samples: 3
        lineitem:
          source: {platform: legacy, table: lineitem}
          target: {platform: dws, table: lineitem}
          slice: {column: l_shipdate}
          samples: 3
        customer:
          source: {platform: legacy, table: customer}
          target: {platform: dws, table: customer}
          xor_md5: {c_name: UTF-8}
          samples: 3
        supplier:
          source: {platform: legacy, table: supplier}
          target: {platform: dws, table: supplier}
          deadline: 3s
      """;

  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final PrintWriter out;

  public Demo(PrintWriter out) {
    this.out = out;
  }

  /** The exit status is 0 if each planted fault was found, and nothing else. */
  public int run(int port, int kafkaPort, boolean exit) {
    // The verdicts are printed below; the log would tell of each again.
    System.setProperty("quarkus.log.category.\"dev.lockstep\".level", "WARN");
    InetSocketAddress http = Boot.freeAddress(Config.LOOPBACK, port, "--port");
    try {
      Path folder = Files.createTempDirectory("lockstep-demo-");
      var stack = new Stack(folder, http);
      stack.atExit(() -> org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile()));
      out.println(
          "Starting Kafka and PostgreSQL, and loading TPC-H data into the platforms 'legacy' and"
              + " 'dws'...");
      stack.startServers(OptionalInt.of(kafkaPort), true);
      String password = Postgres.newPassword();
      Both<Warehouse> warehouses = Warehouse.create(stack.postgres(), password);
      Path file =
          Files.writeString(
              folder.resolve(Config.DEFAULT_FILE),
              CONFIG.formatted(warehouses.source().url(), warehouses.target().url(), password));
      Config config = Config.load(file);
      return stack.serve(
          config,
          Stack.check(config),
          () -> {
            boolean asPlanted;
            try (var client = new BatchClient(stack.kafka(config))) {
              var run = new ParallelRun(warehouses, client, out);
              asPlanted =
                  CompletableFuture.supplyAsync(
                          run::play, work -> Threads.named("demo").newThread(work).start())
                      .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                      .join();
            }
            if (exit) {
              return OptionalInt.of(asPlanted ? 0 : 2);
            }
            out.println();
            out.println("Lockstep stays up until Ctrl-C.");
            stack.printAddresses(config, out);
            out.println("In another terminal, try:");
            out.println(
                "  ./lockstep diff --config "
                    + file
                    + " --source legacy --target dws '*' --samples 3");
            out.println(
                "  ./lockstep batch-done --kafka-port "
                    + kafkaPort
                    + " --wait dws orders "
                    + ParallelRun.FIRST_DAY);
            return OptionalInt.empty();
          });
    } catch (IOException e) {
      throw new Problem("cannot write the demo's files", e.toString());
    }
  }
}
