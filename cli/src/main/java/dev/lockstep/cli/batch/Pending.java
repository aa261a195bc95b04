package dev.lockstep.cli.batch;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.message.Receipt;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The verdicts that one announced batch is waiting for. */
public final class Pending implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);

  /** For clocks that disagree a little, and batches that were announced before. */
  private static final Duration LOOK_BACK = Duration.ofMinutes(1);

  private final String token;
  private final KafkaConsumer<String, String> consumer;
  private final List<TopicPartition> verdicts;
  private final List<Receipt.Entry> awaited = new CopyOnWriteArrayList<>();
  private final List<String> refusals = new ArrayList<>();

  /** A resent batch may have several verdicts already. The last before these offsets stands. */
  private final Map<TopicPartition, Long> past = new HashMap<>();

  private final Map<Receipt.Entry, Verdict> latest = new LinkedHashMap<>();

  /** Starts to listen, so it is made before the event is sent. */
  Pending(String bootstrap, String token) {
    this.token = token;
    Properties properties = BatchClient.properties(bootstrap);
    properties.setProperty("allow.auto.create.topics", "false");
    properties.setProperty("default.api.timeout.ms", Integer.toString(BatchClient.PATIENCE_MILLIS));
    properties.setProperty("fetch.max.wait.ms", "50");
    try {
      consumer =
          new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer());
      verdicts = partitions(Topics.VERDICTS);
      List<TopicPartition> all =
          Stream.of(verdicts, partitions(Topics.RECEIPTS)).flatMap(List::stream).toList();
      consumer.assign(all);
      consumer.endOffsets(all).forEach(consumer::seek);
      consumer.pause(verdicts);
    } catch (KafkaException e) {
      throw BatchClient.unreachable(bootstrap, e);
    }
  }

  /** What it is waiting for, in words. */
  public String status() {
    return awaited.isEmpty()
        ? "waiting for the coordinator"
        : "waiting for " + Words.count(awaited.size(), "verdict");
  }

  /** Passes on each verdict as it comes, and returns the worst status. */
  public Status await(Consumer<Verdict> onVerdict) {
    Status worst = Status.GREEN;
    boolean accepted = false;
    while (!accepted || !awaited.isEmpty()) {
      for (ConsumerRecord<String, String> record : consumer.poll(POLL)) {
        if (record.topic().equals(Topics.RECEIPTS) && token.equals(record.key())) {
          Receipt receipt = Json.read(record.value(), Receipt.class);
          if (receipt instanceof Receipt.Accepted acceptance && !accepted) {
            accepted = true;
            accept(acceptance);
          } else if (receipt instanceof Receipt.Refused refusal) {
            if (refusal.check() == null) {
              throw new Problem(refusal.reason());
            }
            awaited.removeIf(entry ->
                entry.check().equals(refusal.check())
                    && Objects.equals(refusal.slice(), entry.slice()));
            refusals.add(refusal.reason());
          }
        } else if (record.topic().equals(Topics.VERDICTS)
            && awaited.stream().anyMatch(entry -> entry.check().equals(record.key()))) {
          Verdict verdict = Json.read(record.value(), Verdict.class);
          awaited.stream()
              .filter(entry -> entry.answeredBy(verdict))
              .forEach(entry -> latest.put(entry, verdict));
        }
      }
      if (past.entrySet().stream()
          .allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
        for (Verdict verdict : new LinkedHashSet<>(latest.values())) {
          onVerdict.accept(verdict);
          worst = worst.worst(verdict.status());
        }
        awaited.removeAll(latest.keySet());
        latest.clear();
      }
    }
    if (!refusals.isEmpty()) {
      throw new Problem(refusals.get(0));
    }
    return worst;
  }

  @Override
  public void close() {
    consumer.close();
  }

  private void accept(Receipt.Accepted receipt) {
    awaited.addAll(receipt.entries());
    past.putAll(consumer.endOffsets(verdicts));
    long since =
        receipt.entries().stream()
            .map(Receipt.Entry::acceptedAt)
            .min(Comparator.naturalOrder())
            .orElseThrow()
            .minus(LOOK_BACK)
            .toEpochMilli();
    consumer
        .offsetsForTimes(
            verdicts.stream().collect(Collectors.toMap(partition -> partition, partition -> since)))
        .forEach((partition, found) -> {
          if (found != null) {
            consumer.seek(partition, found.offset());
          }
        });
    consumer.resume(verdicts);
  }

  private List<TopicPartition> partitions(String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new KafkaException("there is no topic " + topic);
    }
    return partitions;
  }
}
