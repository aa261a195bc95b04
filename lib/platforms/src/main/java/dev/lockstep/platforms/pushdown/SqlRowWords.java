package dev.lockstep.platforms.pushdown;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import dev.lockstep.platforms.row.RowWords;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;

/** The hash of {@link RowWords}, for an engine that has xxHash64 of its stored values. */
public abstract class SqlRowWords implements SqlHasher {
  protected final HashDialect sql;
  private final ZoneId zone;

  protected SqlRowWords(HashDialect sql, ZoneId zone) {
    this.sql = sql;
    this.zone = zone;
  }

  /** With the seed 0, of a 64-bit integer, a short decimal's digits, text or bytes. */
  protected abstract String hash(String value);

  protected abstract String xor(String a, String b);

  /** An expression whose {@link #hash} is that of the double's bits, with one zero and one NaN. */
  protected abstract String real(Column column);

  /** Likewise, of the days since 1970. */
  protected abstract String days(Column column);

  /** Whether the stored form of a timestamp is the number that the field is hashed as. */
  protected abstract boolean storesTicks(Scan.Field field);

  /** A chain of up to 16 cells, as it goes into a longer one. */
  protected String link(String chain, UnaryOperator<String> beneath) {
    return chain;
  }

  protected String word(Column column, String stored) {
    String odd =
        Kind.of(column.family()).temporal()
            ? sql.oddTime(column).map(text -> hash(text) + ", ").orElse("")
            : "";
    return "coalesce(" + hash(stored) + ", " + odd + RowWords.NULL + ")";
  }

  @Override
  public final String of(List<Scan.Field> fields, UnaryOperator<String> beneath) {
    int link = RowWords.link(fields.size());
    String hash = Long.toString(RowWords.START);
    for (int i = 0; i < fields.size(); i += link) {
      String word =
          link == 1
              ? word(fields.get(i).column(), stored(fields.get(i)))
              : of(fields.subList(i, Math.min(fields.size(), i + link)), beneath);
      hash = hash(xor(hash, word));
    }
    return link == 1 ? link(hash, beneath) : hash;
  }

  protected final String stored(Scan.Field field) {
    Column column = field.column();
    String name = sql.dialect().quote(column.name());
    return switch (field.kind()) {
      case NUMBER ->
          field.scale() == null
              ? sql.digits(column)
              : field.scale() == 0 ? sql.integer(name) : name;
      case FLOAT -> real(column);
      case TEXT -> text(column);
      case BINARY -> name;
      case DATE -> days(column);
      case TIMESTAMP, INSTANT, TIME ->
          field.kind() == Kind.of(column.family()) && storesTicks(field)
              ? name
              : sql.micros(field, zone);
      case JSON -> throw new IllegalArgumentException("no SQL gives JSON its canonical form");
    };
  }

  protected String text(Column column) {
    return sql.text(column);
  }
}
