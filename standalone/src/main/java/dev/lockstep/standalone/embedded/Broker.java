package dev.lockstep.standalone.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Config;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real one-node Kafka broker in this process, on loopback. */
public final class Broker implements AutoCloseable {
  private static final Duration STOP = Duration.ofSeconds(20);

  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      controller.listener.names=CONTROLLER
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      group.initial.rebalance.delay.ms=0
      log.cleaner.dedupe.buffer.size=8388608
      num.network.threads=2
      num.io.threads=2
      """;

  private final KafkaRaftServer server;

  private Broker(KafkaRaftServer server) {
    this.server = server;
  }

  public static Broker start(Path folder, int port) {
    // Kafka would halt the process without a word, and leave PostgreSQL running.
    Exit.setHaltProcedure((code, message) -> {
      System.err.println(
          "lockstep: the embedded Kafka broker has failed"
              + (message == null ? "; is the disk full?" : ": " + message));
      Threads.named("exit").newThread(() -> System.exit(2)).start();
      throw new IllegalStateException(message);
    });
    try {
      String logs = DataFolder.privateFolder(folder).toString();
      if (logs.contains(",")) {
        throw new Problem("Kafka cannot use a folder with a comma in its path: " + logs);
      }
      var properties = new Properties();
      properties.load(new StringReader(SETTINGS));
      String controller = Config.LOOPBACK + ":" + Ports.any();
      properties.setProperty(
          "listeners",
          "PLAINTEXT://" + Config.LOOPBACK + ":" + port + ",CONTROLLER://" + controller);
      properties.setProperty("controller.quorum.voters", "1@" + controller);
      properties.setProperty("log.dirs", logs);
      if (!Files.exists(folder.resolve("meta.properties"))) {
        new Formatter()
            .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
            .setNodeId(1)
            .setClusterId(Uuid.randomUuid().toString())
            .addDirectory(logs)
            .setMetadataLogDirectory(logs)
            .setControllerListenerName("CONTROLLER")
            .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
            .run();
      }
      var server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
      server.startup();
      return new Broker(server);
    } catch (Exception e) {
      throw new Problem("cannot start the embedded Kafka broker", e.getMessage());
    }
  }

  @Override
  public void close() {
    CompletableFuture.runAsync(
            () -> {
              server.shutdown();
              server.awaitShutdown();
            })
        .orTimeout(STOP.toSeconds(), TimeUnit.SECONDS)
        .join();
  }
}
