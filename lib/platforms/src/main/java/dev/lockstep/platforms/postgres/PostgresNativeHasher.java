package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.SqlHasher;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * PostgreSQL's own hashes, which cost a fifth of MD5 over text. They were made for joins, and some
 * drop part of their input, so each type is given to one that takes in all of it.
 *
 * <p>Each column is hashed with a seed of its own, and the XOR of those is mixed once more: without
 * that, two rows could swap a value and leave the sum as it was.
 */
final class PostgresNativeHasher implements SqlHasher {
  /**
   * The hashes are of bytes in the server's encoding and byte order. Version 14 hashes all NaNs
   * alike.
   */
  static final String PROBE =
      """
      select current_setting('server_encoding') || hashtextextended('lockstep' collate "C", 1)
        || hash_numeric_extended(12345.6789, 1) || hashfloat8extended(0.1, 1)
      where current_setting('server_version_num')::int >= 140000\
      """;

  /** Of a timestamp from 2000 on, whose microseconds count from then: 2^32 make a bin. */
  private static final String HIGH_HALF =
      "date_bin('4294.967296 seconds', %s, timestamp '2000-01-01')";

  private final Dialect dialect = new PostgresDialect();

  @Override
  public String of(List<Scan.Field> fields, UnaryOperator<String> beneath) {
    var seeds = new SplittableRandom(0);
    List<String> cells =
        fields.stream()
            .map(field ->
                "coalesce("
                    + hash(field.column(), seeds.nextLong() >>> 1)
                    + ", "
                    + (seeds.nextLong() >>> 1)
                    + ")")
            .toList();
    return "hashint4extended(0, " + (cells.isEmpty() ? "0" : Dialect.balanced("#", cells)) + ")";
  }

  @Override
  public String checksum(Scan.Field field) {
    return "sum(" + hash(field.column(), 1) + ")";
  }

  private String hash(Column column, long seed) {
    String value = dialect.select(column);
    return switch (PostgresType.sent(column)) {
      // hashint8extended folds its input in half, but a seed goes in whole.
      case INT2, INT4, INT8 -> "hashint4extended(" + (seed >>> 32) + ", " + value + ")";
      case BOOL -> call("hashint4extended", value + "::int", seed);
      // hash_numeric_extended drops the sign, and has one result for NaN and the infinities.
      case NUMERIC ->
          "hashint4extended(numeric_cmp("
              + value
              + ", 0)"
              + (column.type().equals("numeric") ? " + (" + value + " = 'Infinity')::int" : "")
              + ", "
              + call("hash_numeric_extended", value, seed)
              + ")";
      case FLOAT4, FLOAT8 -> call("hashfloat8extended", value, seed);
      case TEXT -> call("hashtextextended", "(" + value + ") collate \"C\"", seed);
      case BPCHAR -> call("hashbpcharextended", value + " collate \"C\"", seed);
      case UUID -> call("uuid_hash_extended", value, seed);
      case DATE ->
          call(
              "hashint4extended",
              "case when isfinite(%1$s) then %1$s - date '2000-01-01' else date_cmp(%1$s, date '2000-01-01') * 2147483647 end"
                  .formatted(value),
              seed);
      // The hashes of times fold them as bigints. With its high half apart, nothing is lost.
      case TIMESTAMP ->
          "case when %1$s >= timestamp '2000-01-01' then timestamp_hash_extended(%1$s, %2$s) else %3$s end"
              .formatted(
                  value,
                  call("timestamp_hash_extended", HIGH_HALF.formatted(value), seed),
                  bytes("timestamp_send(" + value + ")", seed));
      case TIMESTAMPTZ -> bytes("timestamptz_send(" + value + ")", seed);
      case TIME -> bytes("time_send(" + value + ")", seed);
      case BYTEA -> bytes(value, seed);
    };
  }

  private static String bytes(String value, long seed) {
    return call("hashtextextended", "encode(" + value + ", 'hex') collate \"C\"", seed);
  }

  private static String call(String function, String value, long seed) {
    return function + "(" + value + ", " + seed + ")";
  }
}
