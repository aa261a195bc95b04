package dev.lockstep.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.message.Topics;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;

/** Sends messages to any topic, in the order given. */
@Singleton
public class Publisher {
  private static final Logger LOG = Logger.getLogger(Publisher.class);

  private final Emitter<byte[]> emitter;
  private final MeterRegistry meters;

  Publisher(
      @Channel("outgoing") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER)
          Emitter<byte[]> emitter,
      MeterRegistry meters) {
    this.emitter = emitter;
    this.meters = meters;
  }

  /** Completes when the brokers have them all. */
  public synchronized CompletableFuture<Void> send(List<Outgoing> messages) {
    return CompletableFuture.allOf(
        messages.stream().map(this::send).toArray(CompletableFuture<?>[]::new));
  }

  private CompletableFuture<Boolean> send(Outgoing message) {
    var headers = new RecordHeaders();
    message.headers().forEach((name, value) -> headers.add(name, value.getBytes(UTF_8)));
    var sent = new CompletableFuture<Boolean>();
    emitter.send(
        Message.of(message.value().array())
            .addMetadata(
                OutgoingKafkaRecordMetadata.builder()
                    .withTopic(message.topic())
                    .withKey(message.key())
                    .withHeaders(headers)
                    .build())
            .withAck(() -> {
              count(message);
              sent.complete(true);
              return CompletableFuture.completedFuture(null);
            })
            .withNack(failure -> {
              sent.completeExceptionally(failure);
              return CompletableFuture.completedFuture(null);
            }));
    return sent;
  }

  private void count(Outgoing message) {
    meters
        .counter("lockstep.sent.bytes", "topic", message.topic())
        .increment(message.value().array().length);
    if (message.topic().equals(Topics.DEAD_LETTERS)) {
      meters.counter("lockstep.dead.letters", "topic", message.key()).increment();
      LOG.warnf(
          "a message of %s went to %s: %s",
          message.key(), message.topic(), message.headers().get(Topics.REASON_HEADER));
    }
  }
}
