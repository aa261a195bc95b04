package dev.lockstep.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The event reference, as a judge of real messages. */
public final class AsyncApi {
  private final ObjectMapper json = new ObjectMapper();
  private final JsonNode document;

  public AsyncApi() throws IOException {
    document = new YAMLMapper().readTree(Product.ROOT.resolve("docs/asyncapi.yaml").toFile());
  }

  public List<String> topics() {
    return document.path("channels").findValuesAsString("address");
  }

  /** What is wrong with a message, by the schemas of its topic. */
  public List<String> faults(ConsumerRecord<String, String> record) throws IOException {
    JsonNode channel =
        document
            .path("channels")
            .valueStream()
            .filter(candidate -> candidate.path("address").asString().equals(record.topic()))
            .findFirst()
            .orElseThrow();
    String message = channel.path("messages").findValue("$ref").asString();
    ObjectNode headers = json.createObjectNode();
    record
        .headers()
        .forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
    List<String> faults = new ArrayList<>(faults(message + "/headers", headers));
    if (document.at(message.substring(1)).has("payload")) {
      faults.addAll(faults(message + "/payload", json.readTree(record.value())));
    }
    return faults;
  }

  private List<String> faults(String reference, JsonNode value) {
    ObjectNode schema = json.createObjectNode().put("$ref", reference);
    schema.set("components", document.path("components"));
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(schema)
        .validate(value)
        .stream()
        .map(Object::toString)
        .toList();
  }
}
