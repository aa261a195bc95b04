package dev.lockstep.collector;

import dev.lockstep.messaging.Publisher;
import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.Routine;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;
import org.jboss.logging.Logger;

/** Connects a {@link Worker} for each platform to that platform's topic of tasks. */
@Singleton
public class Collector {
  static final String NAME = "collector";

  private static final Logger LOG = Logger.getLogger(Collector.class);
  private static final String CONNECTOR_SETTINGS =
      "mp.messaging.connector." + KafkaConnector.CONNECTOR_NAME + ".";

  private final KafkaConnector connector;
  private final List<Worker> workers;
  private final List<Cancellable> subscriptions = new ArrayList<>();
  private final Routine heartbeat;
  private final Routine watch;

  Collector(
      Config config,
      @Connector(KafkaConnector.CONNECTOR_NAME) KafkaConnector connector,
      Publisher publisher,
      MeterRegistry meters) {
    this.connector = connector;
    var kept = new KeptDigests();
    workers =
        config.platformNames().stream()
            .map(name ->
                new Worker(
                    new Platform(config.platform(name), Probe.Depth.FULL), kept, publisher, meters))
            .toList();
    heartbeat =
        new Routine(
            "collector-heartbeat", Task.LEASE.dividedBy(5), () -> workers.forEach(Worker::beat));
    watch =
        new Routine(
            "collector-watch", Duration.ofMillis(100), () -> workers.forEach(Worker::handBack));
  }

  void start(@Observes StartupEvent event) {
    for (Worker worker : workers) {
      // A task is acknowledged at once. Its lease, and not the partition, answers for it from here
      // on.
      subscriptions.add(
          Multi.createFrom()
              .publisher(connector.getPublisher(channel(worker.platform())))
              .invoke(message -> worker.accept(received(message)))
              .call(message -> Uni.createFrom().completionStage(message.ack()))
              .subscribe()
              .with(
                  _ -> {},
                  failure ->
                      LOG.errorf(failure, "no more tasks can be read for %s", worker.platform())));
    }
    heartbeat.start();
    watch.start();
  }

  void stop(@Observes ShutdownEvent event) {
    heartbeat.close();
    watch.close();
    subscriptions.forEach(Cancellable::cancel);
    workers.forEach(Worker::close);
  }

  @SuppressWarnings("unchecked") // The channel's deserializers give bytes.
  private static Received received(Message<?> message) {
    return new Received(
        message.getMetadata(IncomingKafkaRecordMetadata.class).orElseThrow().getRecord());
  }

  /**
   * Platforms are known only at run time, so their channels are made here, each with a consumer
   * group of its own.
   */
  private static org.eclipse.microprofile.config.Config channel(String platform) {
    var application = ConfigProvider.getConfig();
    Map<String, String> settings = new HashMap<>();
    for (String name : application.getPropertyNames()) {
      if (name.startsWith(CONNECTOR_SETTINGS)) {
        settings.put(
            name.substring(CONNECTOR_SETTINGS.length()), application.getValue(name, String.class));
      }
    }
    settings.putAll(
        Map.of(
            "channel-name",
            "collector-" + platform,
            "topic",
            Topics.tasks(platform),
            "group.id",
            "lockstep.collector." + platform,
            "batch",
            "false"));
    return new SmallRyeConfigBuilder()
        .withSources(new PropertiesConfigSource(settings, platform, 100))
        .build();
  }
}
