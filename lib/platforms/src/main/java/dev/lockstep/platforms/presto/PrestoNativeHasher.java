package dev.lockstep.platforms.presto;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import dev.lockstep.platforms.row.RowWords;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The hash of {@link RowWords}, by the operator with which Presto hashes stored values. It costs a
 * quarter of MD5 over text. The operator is not documented, so the probe tries it on each type.
 */
final class PrestoNativeHasher implements SqlHasher {
  /** The value is no constant, so that a worker computes the hashes. */
  static final String PROBE =
      Stream.of(
              gives("cast(v as bigint)", RowWords.hash(-15)),
              gives("cast(v as decimal(9, 2))", RowWords.hash(-1500)),
              gives("v", RowWords.hash("-15")),
              gives("cast(v as char(9))", RowWords.hash("-15")),
              gives("to_utf8(v)", RowWords.hash("-15")),
              gives("cast('1970-01' || v as date)", RowWords.hash(14)),
              gives("cast('1970-01' || v as timestamp)", RowWords.hash(14 * 86_400_000L)))
          .collect(
              joining(" and ", "select 'as in Java' from unnest(array['-15']) t(v) where ", ""));

  private final Dialect dialect = new PrestoDialect();
  private final HashDialect sql = new PrestoHashDialect();
  private final ZoneId zone;

  PrestoNativeHasher(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * Presto compiles each column of a query to one method, which the JVM only interprets if it is
   * long. So each short chain is a column, and is named twice, or the planner would merge it back.
   */
  @Override
  public String of(List<Scan.Field> fields, UnaryOperator<String> beneath) {
    int link = RowWords.link(fields.size());
    String hash = Long.toString(RowWords.START);
    for (int i = 0; i < fields.size(); i += link) {
      String word =
          link == 1
              ? "coalesce(" + hash(stored(fields.get(i))) + ", " + RowWords.NULL + ")"
              : of(fields.subList(i, Math.min(fields.size(), i + link)), beneath);
      hash = hash("bitwise_xor(" + hash + ", " + word + ")");
    }
    return link == 1 ? "bitwise_or(%1$s, %1$s)".formatted(beneath.apply(hash)) : hash;
  }

  @Override
  public String checksum(Scan.Field field) {
    return PrestoHashDialect.sumOfInts(
        "bitwise_and(" + hash(stored(field)) + ", " + RowWords.IN_CHECKSUM + ")");
  }

  private String stored(Scan.Field field) {
    Column column = field.column();
    String name = dialect.quote(column.name());
    return switch (field.kind()) {
      case NUMBER ->
          field.scale() == null
              ? sql.digits(column)
              : field.scale() == 0 ? "cast(" + name + " as bigint)" : name;
      case FLOAT -> "if(" + name + " = 0, 0, " + sql.bits(column) + ")";
      case TEXT -> dialect.select(column);
      case BINARY, DATE -> name;
      case TIMESTAMP, INSTANT, TIME ->
          field.kind() == Kind.TIMESTAMP && column.family() == Family.TIMESTAMP
              ? name
              : sql.micros(field, zone) + " / 1000";
      case JSON -> throw new IllegalArgumentException("no SQL gives JSON its canonical form");
    };
  }

  private static String gives(String value, long hash) {
    return hash(value) + " = " + hash;
  }

  private static String hash(String value) {
    return "\"$operator$xx_hash_64\"(" + value + ")";
  }
}
