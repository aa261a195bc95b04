package dev.lockstep.system.support;

import dev.lockstep.model.Json;
import dev.lockstep.model.message.Alert;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;

/** A plain Kafka client, as a user's job or consumer would be. */
public final class Kafka implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final KafkaProducer<String, String> producer;
  private final KafkaConsumer<String, String> consumer;

  public Kafka(int port) {
    var properties = new Properties();
    properties.setProperty("bootstrap.servers", "127.0.0.1:" + port);
    properties.setProperty("fetch.max.wait.ms", "10");
    producer = new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
    consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer());
  }

  public void publish(String topic, String value) {
    try {
      producer.send(new ProducerRecord<>(topic, value)).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  public void announce(String platform, String table, String... slices) {
    publish(Topics.BATCHES, Json.write(new Batch(platform, table, List.of(slices), null)));
  }

  public Set<String> topics() {
    return consumer.listTopics().keySet();
  }

  /** All that a topic holds now. */
  public synchronized List<ConsumerRecord<String, String>> read(String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    while (partitions.stream()
        .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
      consumer.poll(Duration.ofMillis(50)).forEach(records::add);
    }
    return records;
  }

  /** A check's verdicts so far, without resends. */
  public List<Verdict> verdicts(String check) {
    return documents(Topics.VERDICTS, check, Verdict.class);
  }

  /** Waits for a check's nth verdict, counted from 1. */
  public Verdict verdict(String check, int number) {
    return await(() -> verdicts(check), found -> found.size() >= number).get(number - 1);
  }

  public List<Alert> alerts(String check, int count) {
    return await(
        () -> documents(Topics.ALERTS, check, Alert.class), found -> found.size() >= count);
  }

  /** Waits until a platform's collector has sent so many measurements for a check. */
  public void awaitMeasured(String platform, String check, int count) {
    await(
        () ->
            read(Topics.measurements(platform)).stream()
                .map(record -> Json.read(record.value(), Answer.class))
                .filter(answer ->
                    answer instanceof Answer.Measured measured
                        && measured.lane().check().equals(check))
                .count(),
        found -> found >= count);
  }

  public static <T> T await(Callable<T> value, Predicate<T> condition) {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .until(value, condition);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    consumer.close();
  }

  private <T> List<T> documents(String topic, String check, Class<T> type) {
    return read(topic).stream()
        .filter(record -> check.equals(record.key()))
        .map(ConsumerRecord::value)
        .distinct()
        .map(value -> Json.read(value, type))
        .toList();
  }
}
