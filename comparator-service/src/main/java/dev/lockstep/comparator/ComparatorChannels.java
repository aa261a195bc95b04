package dev.lockstep.comparator;

import dev.lockstep.messaging.Publisher;
import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.store.Store;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Notice;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.reactive.messaging.annotations.Blocking;
import io.vertx.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.hibernate.reactive.mutiny.Mutiny;

/** The comparator's channels. Each batch of messages is one {@link Sitting}. */
@Singleton
public class ComparatorChannels {
  static final String NAME = "comparator";

  private final Store store;
  private final MeterRegistry meters;

  ComparatorChannels(
      Mutiny.SessionFactory sessions,
      Pool pool,
      Vertx vertx,
      Publisher publisher,
      MeterRegistry meters) {
    store = new Store(NAME, new Store.Parts(sessions, pool, vertx, publisher));
    this.meters = meters;
  }

  void start(@Observes StartupEvent event) {
    store.start();
  }

  void stop(@Observes ShutdownEvent event) {
    store.close();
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
