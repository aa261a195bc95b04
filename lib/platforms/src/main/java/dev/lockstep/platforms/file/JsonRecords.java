package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNull;

import dev.lockstep.platforms.engine.Session;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The objects of JSON Lines, or of one JSON array. A number keeps its digits. */
final class JsonRecords implements Records {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(10_000)
                  .maxNestingDepth(1000)
                  .build())
          .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(1000).build())
          .build();

  /** More are rather data, used as keys. */
  private static final int MOST_FIELDS = 10_000;

  private final TextFile file;
  private final JsonParser parser;
  private final Map<String, Integer> fields = new LinkedHashMap<>();
  private final BitSet seen = new BitSet();
  private final boolean learns;

  /** A field with another name is a fault. Given no names, it gathers those that it meets. */
  JsonRecords(TextFile file, List<String> names) {
    this.file = file;
    names.forEach(name -> fields.put(name, fields.size()));
    learns = names.isEmpty();
    try {
      parser = FACTORY.createParser(ObjectReadContext.empty(), file.open());
    } catch (IOException e) {
      throw file.fault(1, e);
    }
  }

  /** Any line may bring a new field, so the whole file is read. */
  static List<String> namesIn(TextFile file, Session session) throws SQLException {
    try (var records = new JsonRecords(file, List.of())) {
      while (records.next() != null) {
        session.checkWanted();
      }
      return records.names();
    }
  }

  @Override
  public TextFile file() {
    return file;
  }

  @Override
  public List<String> names() {
    return List.copyOf(fields.keySet());
  }

  @Override
  public boolean favoursPoint() {
    return true;
  }

  @Override
  public @Nullable Line next() {
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY && parser.streamReadContext().getParent().inRoot())) {
        token = parser.nextToken();
      }
      if (token != null && token != JsonToken.START_OBJECT) {
        throw file.fault(lineNumber(), "a row must be a JSON object");
      }
      return token == null ? null : object();
    } catch (JacksonIOException e) {
      throw file.fault(lineNumber(), requireNonNull(e.getCause()));
    } catch (JacksonException e) {
      throw file.fault(
          parser.currentLocation().getLineNr(),
          e.getOriginalMessage().replaceFirst("(?s) \\([^(]*\\[Source: .*", ""));
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(parser);
  }

  private Line object() {
    var line = new Line(lineNumber(), fields.size());
    seen.clear();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      int field = field(name);
      JsonToken token = parser.nextToken();
      if (learns) {
        parser.skipChildren();
      } else if (token != JsonToken.VALUE_NULL) {
        line.set(
            field,
            whole(token.isStructStart() ? nested() : parser.getString()),
            token == JsonToken.VALUE_STRING);
      }
    }
    return line;
  }

  private int field(String name) {
    if (learns && !name.isEmpty() && fields.size() < MOST_FIELDS && !fields.containsKey(name)) {
      fields.put(name, fields.size());
    }
    Integer field = fields.get(name);
    if (field == null || seen.get(field)) {
      throw file.fault(
          lineNumber(),
          "the field '"
              + name
              + (field == null ? "' is not one of the columns" : "' stands twice"));
    }
    seen.set(field);
    return field;
  }

  private String nested() {
    var text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      do {
        if (parser.currentToken().isNumeric()) {
          out.writeNumber(parser.getString());
        } else {
          out.copyCurrentEvent(parser);
        }
      } while (!out.streamWriteContext().inRoot() && parser.nextToken() != null);
    }
    return text.toString();
  }

  /** An escape can spell half a character, which would be compared as a question mark. */
  private String whole(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i))) {
        throw file.fault(lineNumber(), "a string holds half of a surrogate pair");
      }
    }
    return text;
  }

  private long lineNumber() {
    return parser.currentTokenLocation().getLineNr();
  }
}
