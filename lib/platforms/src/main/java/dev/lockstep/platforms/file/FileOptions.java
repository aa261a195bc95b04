package dev.lockstep.platforms.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has stated about some files. What is null is found from the files themselves.
 *
 * @param table the name of a folder that is one table
 * @param skip how many lines stand above the header
 * @param columns the names of the columns, for files that have no header
 * @param types of text columns, by their folded names
 * @param zone of zoneless times, against zoned columns
 */
record FileOptions(
    @Nullable Format format,
    @Nullable String table,
    Charset charset,
    @Nullable String delimiter,
    @Nullable Integer skip,
    List<String> columns,
    Map<String, Type> types,
    @Nullable String nullMarker,
    @Nullable Blank blank,
    @Nullable Character decimal,
    @Nullable DateOrder dates,
    @Nullable Binary binary,
    ZoneId zone) {
  private static final List<String> KEYS =
      List.of(
          "format",
          "table",
          "charset",
          "delimiter",
          "skip",
          "columns",
          "types",
          "null",
          "blank",
          "decimal",
          "dates",
          "binary",
          "zone");
  private static final Map<String, String> MARKS =
      Map.of("tab", "\t", "\\t", "\t", "comma", ",", "semicolon", ";", "pipe", "|", "point", ".");

  /** What a row of empty fields is. */
  enum Blank {
    SKIP,
    ROW
  }

  enum DateOrder {
    DMY,
    MDY
  }

  /** How bytes are written. */
  enum Binary {
    HEX,
    BASE64,
    TEXT
  }

  /** A type that the user can give a column. */
  enum Type {
    TEXT(Family.TEXT),
    NUMBER(Family.EXACT),
    BOOLEAN(Family.EXACT),
    FLOAT(Family.DOUBLE),
    DATE(Family.DATE),
    TIMESTAMP(Family.TIMESTAMP),
    TIMESTAMPTZ(Family.INSTANT),
    TIME(Family.TIME),
    JSON(Family.JSON);

    private final Family family;

    Type(Family family) {
      this.family = family;
    }
  }

  static FileOptions parse(String query, PlatformConfig config) {
    var stated = new Stated(query);
    return new FileOptions(
        stated.get("format", text -> choice("format", text, Format.values())),
        stated.get("table", Function.identity()),
        Charset.forName(
            requireNonNullElse(
                stated.get("charset", Rules::charset),
                requireNonNullElse(config.charset(), UTF_8.name()))),
        stated.get("delimiter", text -> mark(text, "[^\"\r\n]+", "a delimiter, such as ; or tab")),
        stated.get("skip", Integer::parseUnsignedInt),
        requireNonNullElse(stated.get("columns", text -> List.of(text.split(",", -1))), List.of()),
        requireNonNullElse(stated.get("types", FileOptions::types), Map.of()),
        stated.get("null", Function.identity()),
        stated.get("blank", text -> choice("blank", text, Blank.values())),
        stated.get("decimal", text -> mark(text, "[.,]", "point or comma").charAt(0)),
        stated.get("dates", text -> choice("dates", text, DateOrder.values())),
        stated.get("binary", text -> choice("binary", text, Binary.values())),
        requireNonNullElse(stated.get("zone", it -> ZoneId.of(it).normalized()), config.zone()));
  }

  /** How a message tells the user to state something. */
  static String advice(String... settings) {
    return "end the path with ?" + String.join(" or ?", settings);
  }

  /** A column of text, which the other side will type unless the user has. */
  Column column(String name) {
    Type type = types.get(Names.fold(name));
    return type == null
        ? new Column(name, "text", Family.UNTYPED)
        : new Column(name, Names.fold(type.name()), type.family);
  }

  private static Map<String, Type> types(String text) {
    Map<String, Type> types = new HashMap<>();
    for (String entry : text.split(",", -1)) {
      int colon = entry.lastIndexOf(':');
      if (colon < 0) {
        throw new Problem("write the file option types like id:number,day:date");
      }
      types.put(
          Names.fold(entry.substring(0, colon)),
          choice("types", entry.substring(colon + 1), Type.values()));
    }
    return types;
  }

  private static String mark(String text, String pattern, String allowed) {
    String mark = MARKS.getOrDefault(text, text);
    if (!mark.matches(pattern)) {
      throw new Problem("the file option '" + text + "' must be " + allowed);
    }
    return mark;
  }

  private static <E extends Enum<E>> E choice(String key, String text, E[] values) {
    return Names.find(text, List.of(values), Enum::name)
        .orElseThrow(() ->
            new Problem(
                "the file option "
                    + key
                    + " takes "
                    + Stream.of(values).map(it -> Names.fold(it.name())).collect(joining(", "))
                    + ", and not '"
                    + text
                    + "'"));
  }

  private static final class Stated {
    private final Map<String, String> values = new HashMap<>();

    /** A message may advise a question mark where the path has one already. */
    Stated(String query) {
      for (String setting : query.isEmpty() ? new String[0] : query.split("[&?]", -1)) {
        String[] parts = setting.split("=", 2);
        if (!KEYS.contains(parts[0])) {
          throw new Problem("there is no file option " + parts[0] + Names.hint(parts[0], KEYS));
        }
        if (parts.length < 2 || values.put(parts[0], FileUrl.decode(parts[1])) != null) {
          throw new Problem("give the file option " + parts[0] + " one value, after =");
        }
      }
    }

    <T> @Nullable T get(String key, Function<String, T> parse) {
      String text = values.get(key);
      try {
        return text == null ? null : parse.apply(text);
      } catch (NumberFormatException | DateTimeException e) {
        throw new Problem("'" + text + "' is no value of the file option " + key);
      }
    }
  }
}
