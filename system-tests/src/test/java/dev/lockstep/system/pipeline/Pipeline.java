package dev.lockstep.system.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.ApiClient;
import dev.lockstep.model.message.Topics;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.AsyncApi;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs through the topics and commands of one {@code lockstep up}. Each test has a check of its
 * own.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Pipeline {
  static final String BY_DAY = "slice: {column: day}";
  static final String MONDAY = "2027-01-04";
  static final String TUESDAY = "2027-01-05";

  Up up;
  Kafka kafka;

  abstract String[] checks();

  /** Beside old and new. */
  String platforms() {
    return "  down: {url: 'jdbc:postgresql://127.0.0.1:" + Ports.any() + "/none'}\n";
  }

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    up = new Up(folder);
    up.configure(platforms(), checks());
    up.start();
    kafka = up.kafka;
  }

  /** Every message that the tests caused is held against the event reference. */
  @AfterAll
  void stop() throws IOException {
    try (Up stack = up) {
      var reference = new AsyncApi();
      for (String topic : reference.topics()) {
        for (ConsumerRecord<String, String> record : kafka.read(topic)) {
          if (!topic.equals(Topics.BATCHES) || record.headers().iterator().hasNext()) {
            assertThat(reference.faults(record)).as(record::value).isEmpty();
          }
        }
      }
      assertThat(reference.faults(new ConsumerRecord<>(Topics.VERDICTS, 0, 0, "k", "{\"id\":1}")))
          .isNotEmpty();
      assertThat(
              kafka.topics().stream()
                  .filter(topic -> topic.startsWith("lockstep."))
                  .flatMap(topic -> kafka.read(topic).stream()))
          .noneMatch(record -> record.value().contains(Server.PASSWORD));
      assertThat(stack.process.output()).doesNotContain(Server.PASSWORD).doesNotContain("\tat ");
    }
  }

  /** A command that calls the running Lockstep. */
  Product.Outcome call(String... args) {
    return Product.run(
        Stream.concat(Stream.of(args), Stream.of("--port", Integer.toString(up.port)))
            .toArray(String[]::new));
  }

  /**
   * The answer is held against the API's reference. Single quotes in the body stand for double
   * ones.
   */
  String rest(String method, String path, String body) throws IOException {
    HttpResponse<String> answer =
        new ApiClient(Config.local(up.port))
            .call(method, path, Optional.empty(), body.replace('\'', '"').getBytes(UTF_8));
    assertThat(new AsyncApi().faults(method, path, answer.statusCode(), answer.body()))
        .as(answer::body)
        .isEmpty();
    return answer.body();
  }

  static String days(String table) {
    return "create table %s as select n as id, date '%s' + n %% 3 as day, n * 1.25 as amount from generate_series(1, 300) n; alter table %1$s add primary key (id)"
        .formatted(table, MONDAY);
  }
}
