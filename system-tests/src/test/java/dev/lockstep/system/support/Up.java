package dev.lockstep.system.support;

import dev.lockstep.model.Both;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code lockstep up} on two PostgreSQL databases, as the platforms old and new. */
public final class Up implements AutoCloseable {
  public final Database source = PostgresServer.INSTANCE.database();
  public final Database target = PostgresServer.INSTANCE.database();
  public final int port = Ports.any();
  public final int kafkaPort = Ports.any();
  public final Path folder;
  public Child process;
  public Kafka kafka;

  public Up(Path folder) {
    this.folder = folder;
  }

  /** A check of the table of its name. */
  public static String check(String name, String settings) {
    return check(new Both<>("old", "new"), name, settings);
  }

  public static String check(Both<String> platforms, String name, String settings) {
    return "  %1$s: {source: {platform: %2$s, table: %1$s}, target: {platform: %3$s, table: %1$s}, %4$s}\n"
        .formatted(name, platforms.source(), platforms.target(), settings);
  }

  public void configure(String morePlatforms, String... checks) throws IOException {
    Files.writeString(
        folder.resolve("lockstep.yaml"),
        "platforms:\n  old: {url: '"
            + source.url()
            + "'}\n  new: {url: '"
            + target.url()
            + "'}\n"
            + morePlatforms
            + "checks:\n"
            + String.join("", checks));
  }

  public void start() {
    process = launch(port, kafkaPort).awaitUntil(() -> Product.ready(port));
    kafka = new Kafka(kafkaPort);
  }

  public Child launch(int http, int broker) {
    return Product.start(
        folder,
        "up",
        "--data",
        "my data",
        "--port",
        Integer.toString(http),
        "--kafka-port",
        Integer.toString(broker));
  }

  public void onBoth(String sql) {
    source.execute(sql);
    target.execute(sql);
  }

  public void announceBoth(String table, String... slices) {
    kafka.announce("old", table, slices);
    kafka.announce("new", table, slices);
  }

  @Override
  public void close() {
    kafka.close();
    process.close();
  }
}
