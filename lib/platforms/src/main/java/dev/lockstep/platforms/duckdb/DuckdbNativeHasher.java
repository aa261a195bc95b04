package dev.lockstep.platforms.duckdb;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import java.util.List;
import java.util.function.UnaryOperator;

/** DuckDB's own hash, which costs a tenth of MD5 over text. */
final class DuckdbNativeHasher implements SqlHasher {
  static final String PROBE = "select version() || hash(1, 'lockstep')";

  private final DuckdbDialect dialect = new DuckdbDialect();
  private final HashDialect sql = new DuckdbHashDialect();

  /** The last argument is only XORed in, so the result is mixed once more. */
  @Override
  public String of(List<Scan.Field> fields, UnaryOperator<String> beneath) {
    return "cast(cast(hash(hash(0%s)) as hugeint) - 9223372036854775808 as bigint)"
        .formatted(fields.stream().map(field -> ", " + stored(field)).collect(joining()));
  }

  @Override
  public String checksum(Scan.Field field) {
    return "sum(hash(%s)) filter (where %s is not null)"
        .formatted(stored(field), dialect.quote(field.column().name()));
  }

  /** Long numbers go in as digits, since the hash of 128 bits takes 0 and -1 for the same. */
  private String stored(Scan.Field field) {
    Column column = field.column();
    Integer scale = field.scale();
    return switch (field.kind()) {
      case NUMBER ->
          scale == null
              ? shifted(sql.digits(column))
              : "cast(%s as %s)"
                  .formatted(
                      dialect.operand(column), scale == 0 ? "bigint" : "decimal(18," + scale + ")");
      case FLOAT -> dialect.select(column);
      // The hash follows a collation, under which a and A may be one.
      case TEXT -> shifted(sql.text(column));
      case BINARY -> shifted(sql.hex(column));
      case DATE, TIMESTAMP, INSTANT, TIME -> dialect.zoneless(column);
      case JSON -> throw new IllegalArgumentException("no SQL gives JSON its canonical form");
    };
  }

  /**
   * Text is taken eight bytes at a time, and a change spreads only to higher bits: texts that
   * differ in their 8th and 16th bytes have 256 hashes among them. So each byte goes in at three
   * places, which leave any change at least 80 bits to spread over.
   */
  private static String shifted(String text) {
    return "%1$s, '123' || %1$s, '12345' || %1$s".formatted(text);
  }
}
