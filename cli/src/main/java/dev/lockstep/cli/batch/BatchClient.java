package dev.lockstep.cli.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Publishes batch events. */
public final class BatchClient implements AutoCloseable {
  static final int PATIENCE_MILLIS = 10_000;

  private final String bootstrap;
  private final KafkaProducer<byte[], byte[]> producer;

  public BatchClient(String bootstrap) {
    this.bootstrap = bootstrap;
    Properties properties = properties(bootstrap);
    properties.setProperty("linger.ms", "0");
    properties.setProperty("max.block.ms", Integer.toString(PATIENCE_MILLIS));
    try {
      producer =
          new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw unreachable(bootstrap, e);
    }
  }

  /** Returns when the brokers have the event. */
  public void announce(Batch batch) {
    send(batch, Map.of());
  }

  /** Announces a batch, and watches for what comes of it. */
  public Pending announceAndWatch(Batch batch) {
    String token = UUID.randomUUID().toString();
    var pending = new Pending(bootstrap, token);
    try {
      send(batch, Map.of(Topics.RECEIPT_HEADER, token));
      return pending;
    } catch (RuntimeException e) {
      pending.close();
      throw e;
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  static Properties properties(String bootstrap) {
    var properties = new Properties();
    properties.setProperty("bootstrap.servers", bootstrap);
    properties.setProperty("enable.metrics.push", "false");
    return properties;
  }

  static Problem unreachable(String bootstrap, Throwable failure) {
    return new Problem(
        "cannot reach Lockstep's topics at " + bootstrap + " (is it up?)",
        requireNonNullElse(failure.getCause(), failure).getMessage());
  }

  private void send(Batch batch, Map<String, String> extraHeaders) {
    var record =
        new ProducerRecord<>(
            Topics.BATCHES, batch.table().getBytes(UTF_8), Json.write(batch).getBytes(UTF_8));
    Map<String, String> headers =
        Topics.cloudEvent(UUID.randomUUID().toString(), "cli", Topics.type(Batch.class));
    headers.putAll(extraHeaders);
    headers.forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    try {
      producer.send(record).get();
    } catch (ExecutionException | KafkaException e) {
      throw unreachable(bootstrap, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem("interrupted");
    }
  }
}
