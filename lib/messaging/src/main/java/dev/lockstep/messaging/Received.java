package dev.lockstep.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.message.Topics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.header.Header;

/** A message as it came from Kafka. */
public record Received(ConsumerRecord<byte[], byte[]> record) {
  public static List<Received> all(ConsumerRecords<byte[], byte[]> records) {
    return StreamSupport.stream(records.spliterator(), false).map(Received::new).toList();
  }

  public byte[] value() {
    return requireNonNullElse(record.value(), new byte[0]);
  }

  public String text() {
    return new String(value(), UTF_8);
  }

  public <T> T read(Class<T> type) {
    return Json.read(text(), type);
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(record.headers().lastHeader(name))
        .map(Header::value)
        .map(bytes -> new String(bytes, UTF_8));
  }

  /**
   * Whether its header marks it as one of a sealed type's documents; it need not be read to tell.
   */
  public boolean isOneOf(Class<?> sealed) {
    String type = header("ce_type").orElse("");
    return Stream.of(sealed.getPermittedSubclasses()).map(Topics::type).anyMatch(type::equals);
  }

  /**
   * Its place in its topic. The time tells it from the same offset in a topic that was made anew.
   */
  public String position() {
    return record.topic()
        + "/"
        + record.partition()
        + "/"
        + record.offset()
        + "/"
        + record.timestamp();
  }

  public Outgoing deadLetter(String service, String reason) {
    return Outgoing.deadLetter(service, Ids.of(position()), record.topic(), value(), reason);
  }
}
