package dev.lockstep.platforms.postgres;

import dev.lockstep.model.Ids;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Optional;

/**
 * SQL that means the same in every mode and under every option, and keeps to immutable functions,
 * which ship to the data nodes. In ORA and TD modes {@code ||} passes over NULL; and in ORA mode, a
 * function whose result would be empty text gives NULL.
 */
final class GaussHashDialect extends MppHashDialect {
  /**
   * The type of loosened text where empty text is NULL. Each value has one more character in front,
   * so that what is trimmed to nothing is still a value.
   */
  static final String MARKED = "marked text";

  private static final String MD5_OF_NOTHING =
      "'" + HexFormat.of().formatHex(Ids.digest("MD5").digest()) + "'";
  private static final long DAYS_TO_2000 = LocalDate.of(2000, 1, 1).toEpochDay();

  private final boolean emptyIsNull;

  GaussHashDialect(Dialect dialect, Encoding encoding, GaussMode mode) {
    super(dialect, encoding);
    emptyIsNull = mode.emptyIsNull();
  }

  /** Only where it has the column at hand can SQL tell an all-blank CHAR from NULL. */
  @Override
  public boolean joinsAnyText() {
    return !emptyIsNull && super.joinsAnyText();
  }

  @Override
  public String md5Hex(String text) {
    return text.equals("''") ? MD5_OF_NOTHING : super.md5Hex(text);
  }

  @Override
  public String md5Hex(Column column, String charset) {
    String hash = super.md5Hex(column, charset);
    return emptyIsNull
        ? unlessNull(name(column), "coalesce(" + hash + ", " + MD5_OF_NOTHING + ")")
        : hash;
  }

  /** Without nullif, NULL would become zero. */
  @Override
  public String bigint(String hex) {
    return "nullif('x' || " + hex + ", 'x')::bit(64)::bigint";
  }

  /** Under some options, a cast keeps a CHAR's padding. */
  @Override
  public String text(Column column) {
    String text = super.text(column);
    if (column.type().equals(MARKED)) {
      return "substr(" + text + ", 2)";
    }
    return column.family() == Family.CHAR ? "rtrim(" + text + ", ' ')" : text;
  }

  @Override
  public Column words(Column column) {
    return emptyIsNull
        ? column.as(MARKED, Family.TEXT).withSql(unlessNull(name(column), "'#' || " + text(column)))
        : super.words(column);
  }

  @Override
  public Column readable(Column column) {
    return super.words(column);
  }

  @Override
  public String trim(String text) {
    return emptyIsNull
        ? unlessNull(text, "'#' || " + super.trim("substr(" + text + ", 2)"))
        : super.trim(text);
  }

  @Override
  public String emptyAsNull(String text) {
    return "case when octet_length(%1$s) > %2$s then %1$s end".formatted(text, emptyIsNull ? 1 : 0);
  }

  /** Options decide whether 0.250 prints so, or as .250, 0.25 or .25. */
  @Override
  public String digits(Column column) {
    if (column.type().matches("(tiny|small|big)int|integer|boolean")) {
      return asText(dialect().operand(column));
    }
    return """
    case when %1$s = 0 then '0' when %1$s = trunc(%1$s) then split_part(%1$s::text, '.', 1) \
    when abs(%1$s) < 1 then case when %1$s < 0 then '-0.' else '0.' end \
    || rtrim(split_part(%1$s::text, '.', 2), '0') else rtrim(%1$s::text, '0') end\
    """
        .formatted(dialect().select(column));
  }

  /**
   * By the interval from 2000, which cannot overflow. In ORA mode a cast to date keeps the time of
   * day, and in no mode does a cast of a zoned time ship.
   */
  @Override
  public String micros(Column column) {
    if (column.family() == Family.TIME) {
      return super.micros(column);
    }
    String since = "(" + moment(column) + " - " + year2000(column) + ")";
    return """
    (case when isfinite(%1$s) then (date_part('day', %2$s)::bigint + %3$s) * 86400000000::numeric \
    + (date_part('epoch', %2$s - date_trunc('day', %2$s)) * 1000000)::bigint end)\
    """
        .formatted(moment(column), since, DAYS_TO_2000);
  }

  /** Nor does a time's cast to text ship. */
  @Override
  public Optional<String> oddTime(Column column) {
    return super.oddTime(column)
        .map(_ ->
            "case when "
                + moment(column)
                + " < "
                + year2000(column)
                + " then '-infinity' else 'infinity' end");
  }

  private String moment(Column column) {
    return dialect().select(column) + (column.family() == Family.DATE ? "::timestamp" : "");
  }

  private static String year2000(Column column) {
    return column.family() == Family.INSTANT
        ? "timestamptz '2000-01-01 00:00:00+00'"
        : "timestamp '2000-01-01 00:00:00'";
  }

  private String name(Column column) {
    return dialect().quote(column.name());
  }

  private static String unlessNull(String value, String result) {
    return "case when " + value + " is not null then " + result + " end";
  }
}
