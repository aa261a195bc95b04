package dev.lockstep.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Json;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.message.Topics;
import java.util.Map;

/**
 * A message on its way to Kafka. Its CloudEvents id is fixed here, so a resend has the same one.
 */
public record Outgoing(String topic, String key, Map<String, String> headers, Bytes value) {
  public static Outgoing of(String service, String topic, String key, String id, Object document) {
    return new Outgoing(
        topic,
        key,
        Topics.cloudEvent(id, service, Topics.type(document.getClass())),
        new Bytes(Json.write(document).getBytes(UTF_8)));
  }

  /** The message as it came, with why it was refused. */
  public static Outgoing deadLetter(
      String service, String id, String topic, byte[] value, String reason) {
    Map<String, String> headers = Topics.cloudEvent(id, service, "dev.lockstep.deadletter.v1");
    headers.put("content-type", "application/octet-stream");
    headers.put(Topics.REASON_HEADER, reason);
    headers.put("lockstep_topic", topic);
    return new Outgoing(Topics.DEAD_LETTERS, topic, headers, new Bytes(value));
  }
}
