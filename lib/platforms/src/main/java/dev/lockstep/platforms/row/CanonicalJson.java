package dev.lockstep.platforms.row;

import dev.lockstep.model.Problem;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** One spelling for each JSON value: keys in order, no white space, numbers by value. */
final class CanonicalJson {
  private static final int MAX_PLAIN_EXPONENT = 40;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(10_000)
                  .maxNestingDepth(1000)
                  .build())
          .build();

  private CanonicalJson() {}

  /** Empty if the text is not JSON. */
  static Optional<String> of(String text) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      var out = new StringBuilder(text.length());
      write(parser, out);
      return parser.nextToken() == null ? Optional.of(out.toString()) : Optional.empty();
    } catch (StreamConstraintsException e) {
      throw new Problem(
          "a JSON value is nested more than 1,000 deep, or has a number of more than 10,000"
              + " digits");
    } catch (JacksonException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static void write(JsonParser parser, StringBuilder out) {
    switch (parser.currentToken()) {
      case START_OBJECT -> object(parser, out);
      case START_ARRAY -> {
        out.append('[');
        for (String comma = ""; parser.nextToken() != JsonToken.END_ARRAY; comma = ",") {
          write(parser, out.append(comma));
        }
        out.append(']');
      }
      case VALUE_STRING -> string(parser.getString(), out);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        BigDecimal number = parser.getDecimalValue().stripTrailingZeros();
        out.append(
            Math.abs((long) number.scale()) > MAX_PLAIN_EXPONENT
                ? number.toString()
                : number.toPlainString());
      }
      default -> out.append(parser.getString());
    }
  }

  /** Of a repeated key the last value stands, as in PostgreSQL's jsonb and in MySQL. */
  private static void object(JsonParser parser, StringBuilder out) {
    Map<String, StringBuilder> members = new TreeMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      var value = new StringBuilder();
      members.put(parser.currentName(), value);
      parser.nextToken();
      write(parser, value);
    }
    out.append('{');
    String comma = "";
    for (var member : members.entrySet()) {
      string(member.getKey(), out.append(comma));
      out.append(':').append(member.getValue());
      comma = ",";
    }
    out.append('}');
  }

  private static void string(String text, StringBuilder out) {
    var quoted = new StringBuilder();
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    out.append('"');
    // Half a character has no UTF-8 form, and would become '?' like every other half.
    quoted
        .codePoints()
        .forEach(c -> {
          if (Character.getType(c) == Character.SURROGATE) {
            out.append("\\u").append(Integer.toHexString(c));
          } else {
            out.appendCodePoint(c);
          }
        });
    out.append('"');
  }
}
