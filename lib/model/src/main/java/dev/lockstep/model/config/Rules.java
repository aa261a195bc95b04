package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.rule.Extent;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to compare, and how. Columns go by their source names, as the user typed them.
 *
 * @param key empty for the primary key, or else whole rows
 * @param sql the expression that stands for a column on a side
 * @param charset of the bytes in a column that takes any
 * @param xorMd5 the charset in which to take the classic checksum, by column
 * @param metrics whether the columns' totals are wanted
 */
public record Rules(
    List<String> key,
    @Nullable SliceRule slice,
    Extent extent,
    Map<String, String> rename,
    ColumnRules columns,
    Both<Map<String, String>> sql,
    Map<String, String> charset,
    Map<String, String> xorMd5,
    Handling handling,
    int samples,
    boolean metrics) {
  public static final int DEFAULT_SAMPLES = 100;
  public static final int MAX_SAMPLES = 10_000;

  public Rules {
    if (samples < 0 || samples > MAX_SAMPLES) {
      throw new Problem("samples must be between 0 and " + MAX_SAMPLES + ", not " + samples);
    }
    extent.filters().source().forEach(Rules::filter);
    extent.filters().target().forEach(Rules::filter);
    xorMd5.values().forEach(Rules::charset);
    charset.values().forEach(Rules::charset);
    Stream.of(sql.source(), sql.target()).forEach(side -> side.values().forEach(Rules::expression));
  }

  /** With nothing loosened, and no metrics. */
  public static Rules plain(List<String> key, Map<String, String> rename, List<String> exclude) {
    return new Rules(
        key,
        null,
        Extent.ALL,
        rename,
        new ColumnRules(
            exclude, Map.of(), List.of(), List.of(), List.of(), Map.of(), Map.of(), List.of()),
        Both.of(side -> Map.of()),
        Map.of(),
        Map.of(),
        Handling.PLAIN,
        DEFAULT_SAMPLES,
        false);
  }

  /** For a full check, of the slices up to this one if it is a day. */
  Rules inFull(@Nullable LocalDate through) {
    return new Rules(
        key,
        slice == null ? null : new SliceRule(slice.parts(), slice.from(), through),
        extent.inFull(),
        rename,
        columns,
        sql,
        charset,
        xorMd5,
        handling,
        samples,
        metrics);
  }

  /** Whether SQL may be asked for a {@link Feature}. */
  public boolean needFeatures() {
    return columns.loosens() || !charset.isEmpty() || !xorMd5.isEmpty();
  }

  public Reading reading(Side side) {
    Map<String, String> renames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    renames.putAll(side == Side.TARGET ? rename : Map.of());
    var reading = new Reading(new TreeMap<>(), new TreeMap<>());
    sql.get(side)
        .forEach((column, text) -> reading.sql().put(renames.getOrDefault(column, column), text));
    charset.forEach((column, name) ->
        reading.charset().put(renames.getOrDefault(column, column), charset(name)));
    return reading;
  }

  public static String filter(String sql) {
    return fragment(sql, "the filter");
  }

  static String query(String sql) {
    return fragment(sql.replaceFirst(";\\s*$", ""), "a query");
  }

  static String expression(String sql) {
    return fragment(sql, "a column's SQL");
  }

  /**
   * Where a statement ends depends on how an engine quotes and comments, so no semicolon is let
   * through.
   */
  private static String fragment(String sql, String what) {
    if (sql.isBlank()) {
      throw new Problem(what + " is empty");
    }
    if (sql.contains(";")) {
      throw new Problem(
          what + " may not hold a semicolon; in text, write chr(59), or char(59) on MySQL");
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
    return Ids.of(
        Ids.of(key),
        slice == null ? "" : slice.toString(),
        extent.equals(Extent.ALL) ? "" : extent.toString(),
        new TreeMap<>(rename).toString(),
        columns.id(),
        new TreeMap<>(sql.source()).toString(),
        new TreeMap<>(sql.target()).toString(),
        new TreeMap<>(charset).toString(),
        new TreeMap<>(xorMd5) + (handling.equals(Handling.PLAIN) ? "" : handling.id()));
  }
}
