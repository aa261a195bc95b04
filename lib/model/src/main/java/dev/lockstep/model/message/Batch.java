package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/**
 * The event by which a job says that it has finished writing a table.
 *
 * @param slices empty if the event names none
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Batch(String platform, String table, List<String> slices, @Nullable String batchId) {
  public static final int MAX_SLICES = 1000;
  public static final int MAX_NAME_LENGTH = 256;

  private static final List<String> FIELDS =
      List.of("platform", "table", "slice", "slices", "batchId");
  private static final ObjectMapper STRICT =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  public Batch {
    if (slices.size() > MAX_SLICES) {
      throw new Problem(
          "an event may list " + MAX_SLICES + " slices, and this one lists " + slices.size());
    }
    checkName("platform", platform);
    checkName("table", table);
    slices.forEach(slice -> checkName("slice", slice));
    if (batchId != null) {
      checkName("batchId", batchId);
    }
    slices = slices.stream().distinct().toList();
  }

  /**
   * Reads an event as users write it. Fields of their own are passed over, but not a misspelt one
   * of ours.
   */
  public static Batch parse(byte[] json) {
    JsonNode event = tree(json);
    if (!event.isObject()) {
      throw new Problem("a batch event must be a JSON object");
    }
    event
        .propertyNames()
        .forEach(field -> {
          Optional<String> meant =
              FIELDS.contains(field) || field.length() > 20
                  ? Optional.empty()
                  : Names.misspelt(field, FIELDS);
          if (meant.isPresent()
              && !event.has(meant.get())
              && !(meant.get().startsWith("slice")
                  && (event.has("slice") || event.has("slices")))) {
            throw new Problem(
                "unknown field '" + field + "' (did you mean '" + meant.get() + "'?)");
          }
        });
    return new Batch(
        text(event.path("platform"), "platform"),
        text(event.path("table"), "table"),
        slices(event),
        event.hasNonNull("batchId") ? text(event.path("batchId"), "batchId") : null);
  }

  static JsonNode tree(byte[] json) {
    try {
      return STRICT.readTree(json);
    } catch (JacksonException e) {
      throw new Problem("not JSON", e.getOriginalMessage());
    }
  }

  private static List<String> slices(JsonNode event) {
    if (!event.hasNonNull("slices")) {
      return event.hasNonNull("slice") ? List.of(text(event.path("slice"), "slice")) : List.of();
    }
    if (event.hasNonNull("slice")) {
      throw new Problem("an event has 'slice' or 'slices', not both");
    }
    JsonNode slices = event.path("slices");
    if (!slices.isArray() || slices.isEmpty()) {
      throw new Problem("'slices' must be a list of at least one slice");
    }
    return slices.valueStream().map(slice -> text(slice, "slices")).toList();
  }

  private static String text(JsonNode value, String field) {
    if (value.isMissingNode()) {
      throw new Problem("the event has no '" + field + "'");
    }
    if (!value.isString() && !value.isIntegralNumber()) {
      throw new Problem("'" + field + "' must hold text");
    }
    return value.asString();
  }

  private static void checkName(String field, String value) {
    if (value.isBlank()) {
      throw new Problem("'" + field + "' is empty");
    }
    if (value.length() > MAX_NAME_LENGTH) {
      throw new Problem("'" + field + "' is longer than " + MAX_NAME_LENGTH + " characters");
    }
    if (value
        .codePoints()
        .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
      throw new Problem("'" + field + "' holds a control character or half of a character");
    }
  }
}
