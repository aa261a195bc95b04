package dev.lockstep.messaging.boot;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;

/** Makes the topics that do not exist yet. Existing ones are left as their owner set them. */
final class TopicMaker {
  /** Room for the verdict of a table with 1,600 columns. */
  private static final Map<String, String> LARGE_MESSAGES =
      Map.of("max.message.bytes", Integer.toString(16 << 20));

  private TopicMaker() {}

  static void make(String kafka, Set<String> platforms, int partitions) {
    // Batch events have one partition, so that their order holds whatever key a producer gives
    // them.
    List<NewTopic> topics =
        new ArrayList<>(List.of(new NewTopic(Topics.BATCHES, Optional.of(1), Optional.empty())));
    Stream.concat(
            Stream.of(
                Topics.VERDICTS,
                Topics.ALERTS,
                Topics.PROFILES,
                Topics.DEAD_LETTERS,
                Topics.RECEIPTS,
                Topics.RUNS,
                Topics.PROGRESS),
            platforms.stream()
                .flatMap(
                    platform -> Stream.of(Topics.tasks(platform), Topics.measurements(platform))))
        .forEach(name ->
            topics.add(
                new NewTopic(name, Optional.of(partitions), Optional.empty())
                    .configs(LARGE_MESSAGES)));
    var properties = new Properties();
    properties.setProperty("bootstrap.servers", kafka);
    properties.setProperty("request.timeout.ms", "15000");
    properties.setProperty("default.api.timeout.ms", "30000");
    try (Admin admin = Admin.create(properties)) {
      Set<String> existing = admin.listTopics().names().get();
      topics.removeIf(topic -> existing.contains(topic.name()));
      for (KafkaFuture<Void> made : admin.createTopics(topics).values().values()) {
        awaitUnlessExists(made);
      }
    } catch (ExecutionException | KafkaException e) {
      throw new Problem(
          "cannot make the topics on Kafka at " + kafka,
          requireNonNullElse(e.getCause(), e).getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem("interrupted");
    }
  }

  /** Another service may have made it meanwhile. */
  private static void awaitUnlessExists(KafkaFuture<Void> made)
      throws ExecutionException, InterruptedException {
    try {
      made.get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }
}
