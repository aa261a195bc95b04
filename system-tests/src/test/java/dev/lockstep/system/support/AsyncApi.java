package dev.lockstep.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.lockstep.model.Names;
import java.io.IOException;
import java.nio.file.Files;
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

  /** What is wrong with an answer of the REST API, by its own reference. */
  public List<String> faults(String method, String path, int status, String body)
      throws IOException {
    JsonNode rest =
        new YAMLMapper()
            .readTree(
                Files.readString(Product.ROOT.resolve("docs/openapi.yaml"))
                    .replace("asyncapi.yaml#/components", "#/events"));
    JsonNode answers =
        rest.path("paths")
            .propertyStream()
            .filter(
                it -> path.replaceFirst("\\?.*", "").matches(it.getKey().replace("{id}", "[^/]+")))
            .findFirst()
            .orElseThrow()
            .getValue()
            .path(Names.fold(method))
            .path("responses");
    JsonNode answer =
        status < 400 ? answers.required(Integer.toString(status)) : answers.required("default");
    JsonNode content =
        (answer.has("$ref") ? rest.at(answer.path("$ref").asString().substring(1)) : answer)
            .required("content");
    if (!content.has("application/json")) {
      return List.of();
    }
    ObjectNode schema = (ObjectNode) content.path("application/json").required("schema").deepCopy();
    schema.set("components", rest.path("components"));
    schema.set(
        "events",
        json.readTree(document.path("components").toString().replace("#/components", "#/events")));
    return faults(schema, json.readTree(body));
  }

  private List<String> faults(String reference, JsonNode value) {
    ObjectNode schema = json.createObjectNode().put("$ref", reference);
    schema.set("components", document.path("components"));
    return faults(schema, value);
  }

  private static List<String> faults(ObjectNode schema, JsonNode value) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(schema)
        .validate(value)
        .stream()
        .map(Object::toString)
        .toList();
  }
}
