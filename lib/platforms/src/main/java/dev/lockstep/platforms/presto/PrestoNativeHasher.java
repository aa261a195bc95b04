package dev.lockstep.platforms.presto;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.pushdown.SqlRowWords;
import dev.lockstep.platforms.row.RowWords;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Hashes by the operator with which Presto and Trino hash stored values. It costs a quarter of MD5
 * over text. The operator is not documented, so the probe tries it on each type.
 */
final class PrestoNativeHasher extends SqlRowWords {
  PrestoNativeHasher(HashDialect sql, ZoneId zone) {
    super(sql, zone);
  }

  /** The value is no constant, so that a worker computes the hashes. */
  static String probe(long ticksADay) {
    return Stream.of(
            gives("cast(v as bigint)", RowWords.hash(-15)),
            gives("cast(v as decimal(9, 2))", RowWords.hash(-1500)),
            gives("v", RowWords.hash("-15")),
            gives("cast(v as char(9))", RowWords.hash("-15")),
            gives("to_utf8(v)", RowWords.hash("-15")),
            gives("cast('1970-01' || v as date)", RowWords.hash(14)),
            gives("cast('1970-01' || v as timestamp)", RowWords.hash(14 * ticksADay)))
        .collect(joining(" and ", "select 'as in Java' from unnest(array['-15']) t(v) where ", ""));
  }

  @Override
  public String checksum(Scan.Field field) {
    return PrestoHashDialect.sumOfInts(
        "bitwise_and(" + hash(stored(field)) + ", " + RowWords.IN_CHECKSUM + ")");
  }

  @Override
  protected String hash(String value) {
    return operator(value);
  }

  @Override
  protected String xor(String a, String b) {
    return "bitwise_xor(" + a + ", " + b + ")";
  }

  @Override
  protected String real(Column column) {
    return "if(" + sql.dialect().quote(column.name()) + " = 0, 0, " + sql.bits(column) + ")";
  }

  @Override
  protected String days(Column column) {
    return sql.dialect().quote(column.name());
  }

  @Override
  protected String text(Column column) {
    return sql.dialect().select(column);
  }

  /** Presto stores milliseconds, and Trino, whose types state a precision, microseconds. */
  @Override
  protected boolean storesTicks(Scan.Field field) {
    return field.scale() != null || field.column().type().matches("timestamp\\([0-6]\\)");
  }

  /**
   * Each column of a query is compiled to one method, which the JVM only interprets if it is long.
   * So each short chain is a column, and is named twice, or the planner would merge it back.
   */
  @Override
  protected String link(String chain, UnaryOperator<String> beneath) {
    return "bitwise_or(%1$s, %1$s)".formatted(beneath.apply(chain));
  }

  private static String gives(String value, long hash) {
    return operator(value) + " = " + hash;
  }

  private static String operator(String value) {
    return "\"$operator$xx_hash_64\"(" + value + ")";
  }
}
