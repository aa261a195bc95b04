package dev.lockstep.model.config;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.value.Tolerance;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What to compare, and how. Columns go by their source names, as the user typed them.
 *
 * @param key empty for the primary key, or else whole rows
 * @param xorMd5 the charset in which to take the classic checksum, by column
 * @param metrics whether the columns' totals are wanted
 */
public record Rules(
    List<String> key,
    @Nullable String sliceColumn,
    @Nullable String where,
    Map<String, String> rename,
    List<String> exclude,
    Map<String, Tolerance> tolerance,
    Map<String, String> xorMd5,
    int samples,
    boolean metrics) {
  public static final int DEFAULT_SAMPLES = 100;
  public static final int MAX_SAMPLES = 10_000;

  public Rules {
    if (samples < 0 || samples > MAX_SAMPLES) {
      throw new Problem("samples must be between 0 and " + MAX_SAMPLES + ", not " + samples);
    }
    if (where != null) {
      filter(where);
    }
    xorMd5.values().forEach(Rules::charset);
  }

  /**
   * Where a statement ends depends on how an engine quotes and comments, so no semicolon is let
   * through.
   */
  static String filter(String sql) {
    if (sql.isBlank()) {
      throw new Problem("the filter is empty");
    }
    if (sql.contains(";")) {
      throw new Problem(
          "the filter may not hold a semicolon; in text, write chr(59), or char(59) on MySQL");
    }
    return sql;
  }

  /** The standard name of a charset that Java can write. */
  public static String charset(String name) {
    try {
      Charset charset = Charset.forName(name);
      if (charset.canEncode()) {
        return charset.name();
      }
      throw new Problem("text cannot be written in the charset '" + name + "'");
    } catch (IllegalArgumentException e) {
      throw new Problem("there is no charset '" + name + "': write it like UTF-8 or GB18030");
    }
  }

  String id() {
    var tolerances = new TreeMap<String, String>();
    tolerance.forEach((column, value) -> tolerances.put(column, value.text()));
    return Ids.of(
        Ids.of(key),
        requireNonNullElse(sliceColumn, ""),
        requireNonNullElse(where, ""),
        new TreeMap<>(rename).toString(),
        Ids.of(exclude),
        tolerances.toString(),
        new TreeMap<>(xorMd5).toString());
  }
}
