package dev.lockstep.platforms.hive;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.pushdown.SqlRowWords;
import dev.lockstep.platforms.row.RowWords;
import java.time.ZoneId;
import java.util.stream.Stream;

/**
 * Spark's xxhash64 begins with the seed 42, and takes each argument's hash as the seed for the
 * next. So a first argument whose hash is 0 makes it the plain xxHash64 of the second.
 */
final class SparkNativeHasher extends SqlRowWords {
  private static final String HASHES_TO_ZERO = "-365884300664092260L";

  static final String PROBE =
      Stream.of(
              gives("-15L", RowWords.hash(-15)),
              gives("cast(-15 as decimal(9, 2))", RowWords.hash(-1500)),
              gives("'-15'", RowWords.hash("-15")),
              gives("-0.0d", RowWords.hash(0)),
              gives("timestamp '1970-01-01 00:00:01'", RowWords.hash(Times.MICROS_A_SECOND)))
          .collect(joining(" and ", "select case when ", " then 'as in Java' end"));

  SparkNativeHasher(HashDialect sql, ZoneId zone) {
    super(sql, zone);
  }

  /** A NULL hashes to 0. */
  @Override
  public String checksum(Scan.Field field) {
    return "sum(" + hash(stored(field)) + " & " + RowWords.IN_CHECKSUM + ")";
  }

  @Override
  protected String hash(String value) {
    return unseeded(value);
  }

  @Override
  protected String word(Column column, String stored) {
    return "if("
        + sql.dialect().quote(column.name())
        + " is null, "
        + RowWords.NULL
        + ", "
        + hash(stored)
        + ")";
  }

  @Override
  protected String xor(String a, String b) {
    return a + " ^ " + b;
  }

  @Override
  protected String real(Column column) {
    return "cast(" + sql.dialect().quote(column.name()) + " as double)";
  }

  @Override
  protected String days(Column column) {
    return sql.integer("unix_date(" + sql.dialect().quote(column.name()) + ")");
  }

  @Override
  protected boolean storesTicks(Scan.Field field) {
    return true;
  }

  private static String gives(String value, long hash) {
    return unseeded(value) + " = " + hash + "L";
  }

  private static String unseeded(String value) {
    return "xxhash64(" + HASHES_TO_ZERO + ", " + value + ")";
  }
}
