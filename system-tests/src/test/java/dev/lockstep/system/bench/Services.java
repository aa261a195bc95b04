package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** {@code lockstep up} on the rig's platforms, and a client that times what comes of its events. */
final class Services implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(20);

  private final Child process;
  private final Path data;
  private final KafkaProducer<String, String> producer;
  private final KafkaConsumer<String, String> verdicts;
  private final Properties client = new Properties();

  Services(Rig rig, Collection<String> platforms, List<String> checks, String javaOptions) {
    int port = Ports.any();
    int kafkaPort = Ports.any();
    try {
      data = Files.createTempDirectory(rig.folder, "up");
      Files.writeString(
          data.resolve("lockstep.yaml"),
          platforms.stream()
                  .map(name -> "  " + name + ": {url: '" + rig.platform(name).url() + "'}\n")
                  .collect(joining("", "platforms:\n", "checks:\n"))
              + String.join("", checks));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process =
        Product.launch(
                data,
                javaOptions,
                List.of(
                    "up",
                    "--port",
                    Integer.toString(port),
                    "--kafka-port",
                    Integer.toString(kafkaPort)))
            .awaitUntil(() -> Product.ready(port));
    client.setProperty("bootstrap.servers", "127.0.0.1:" + kafkaPort);
    client.setProperty("linger.ms", "0");
    producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer());
    verdicts = consumer(Topics.VERDICTS);
  }

  void announce(String platform, String table, String slice) {
    var _ =
        producer.send(
            new ProducerRecord<>(
                Topics.BATCHES, Json.write(new Batch(platform, table, List.of(slice), null))));
  }

  /** Waits for so many more verdicts, and passes each on as it comes. */
  void await(int count, Consumer<String> onVerdict) {
    Instant end = Instant.now().plus(PATIENCE);
    for (int seen = 0; seen < count; ) {
      assertThat(Instant.now()).as(process::output).isBefore(end);
      for (ConsumerRecord<String, String> record : verdicts.poll(Duration.ofSeconds(1))) {
        onVerdict.accept(record.value());
        seen++;
      }
    }
  }

  /** Announces both sides of each table, with a slice that is new to it. */
  List<Verdict> run(Both<String> pair, List<String> tables, String slice) {
    for (String table : tables) {
      announce(pair.source(), table, slice);
      announce(pair.target(), table, slice);
    }
    List<Verdict> found = new ArrayList<>();
    await(tables.size(), verdict -> found.add(Json.read(verdict, Verdict.class)));
    return found;
  }

  /**
   * The bytes of the keys, headers and values that some work puts on all topics, before
   * compression.
   */
  long traffic(Runnable work) {
    try (KafkaConsumer<String, String> all = consumer("lockstep.")) {
      work.run();
      long bytes = 0;
      for (Instant end = Instant.now().plusSeconds(1); Instant.now().isBefore(end); ) {
        for (ConsumerRecord<String, String> record : all.poll(Duration.ofMillis(100))) {
          bytes += Math.max(0, record.serializedKeySize()) + record.serializedValueSize();
          for (var header : record.headers()) {
            bytes += header.key().length() + header.value().length;
          }
        }
      }
      return bytes;
    }
  }

  @Override
  public void close() {
    producer.close();
    verdicts.close();
    process.close();
    org.apache.commons.io.FileUtils.deleteQuietly(data.toFile());
  }

  private KafkaConsumer<String, String> consumer(String prefix) {
    var consumer = new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer());
    List<TopicPartition> partitions =
        consumer.listTopics().values().stream()
            .flatMap(List::stream)
            .filter(info -> info.topic().startsWith(prefix))
            .map(info -> new TopicPartition(info.topic(), info.partition()))
            .toList();
    consumer.assign(partitions);
    consumer.endOffsets(partitions).forEach(consumer::seek);
    return consumer;
  }
}
