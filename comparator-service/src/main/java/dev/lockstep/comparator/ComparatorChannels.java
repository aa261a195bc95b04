package dev.lockstep.comparator;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.store.Store;
import dev.lockstep.messaging.store.Stores;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Notice;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** The comparator's channels. Each batch of messages is one {@link Sitting}. */
@Singleton
public class ComparatorChannels {
  static final String NAME = "comparator";

  private final Store store;
  private final MeterRegistry meters;

  ComparatorChannels(Stores stores, MeterRegistry meters) {
    store = stores.open(NAME);
    this.meters = meters;
  }

  @Incoming("comparator-runs")
  @Blocking
  void runs(ConsumerRecords<byte[], byte[]> records) {
    store.consume(
        Received.all(records),
        (tx, messages) ->
            new Sitting(tx, meters)
                .notices(messages.stream().map(message -> message.read(Notice.class)).toList()));
  }

  @Incoming("comparator-answers")
  @Blocking
  void answers(ConsumerRecords<byte[], byte[]> records) {
    store.consume(
        Received.all(records).stream()
            .filter(message -> message.isOneOf(Answer.Data.class))
            .toList(),
        (tx, messages) ->
            new Sitting(tx, meters)
                .data(messages.stream().map(message -> message.read(Answer.Data.class)).toList()));
  }
}
