package dev.lockstep.model;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonFormat;
import java.math.BigDecimal;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** The one JSON mapping for topics, stored documents and the command line. */
public final class Json {
  private static final ObjectMapper MAPPER = mapper();

  private Json() {}

  private static ObjectMapper mapper() {
    return JsonMapper.builder()
        .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
        .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
        .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
        .changeDefaultVisibility(
            seen -> seen.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
        .withConfigOverride(
            BigDecimal.class,
            override -> override.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.STRING)))
        .build();
  }

  public static String write(Object document) {
    return MAPPER.writeValueAsString(document);
  }

  /** Does now the work that the first writing of a type would wait for. */
  public static void prepare(Class<?> type) {
    var _ = MAPPER.writerFor(type);
  }

  public static <T> List<T> readList(String text, Class<T> type) {
    return MAPPER.readValue(
        text, MAPPER.getTypeFactory().constructCollectionType(List.class, type));
  }

  public static <T> T read(String text, Class<T> type) {
    try {
      T document = MAPPER.readValue(text, type);
      if (document == null) {
        throw new Problem("not a readable " + type.getSimpleName() + ": it is null");
      }
      return document;
    } catch (JacksonException e) {
      throw new Problem("not a readable " + type.getSimpleName(), e.getOriginalMessage());
    }
  }
}
