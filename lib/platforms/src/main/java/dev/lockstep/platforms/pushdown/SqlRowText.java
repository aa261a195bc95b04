package dev.lockstep.platforms.pushdown;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import dev.lockstep.platforms.row.RowText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Hashes in SQL the same text that {@link RowText} writes in Java. */
public final class SqlRowText implements SqlHasher {
  private final Dialect dialect;
  private final HashDialect sql;

  private final ZoneId zone;
  private final String salt;

  /** The salt is hex digits, or empty. */
  public SqlRowText(Engine engine, ZoneId zone, String salt) {
    this.salt = salt;
    dialect = engine.dialect();
    sql = engine.hashDialect().orElseThrow();

    this.zone = zone;
  }

  @Override
  public String of(List<Scan.Field> fields, UnaryOperator<String> beneath) {
    return sql.md5OfRow(text(fields));
  }

  @Override
  public String checksum(Scan.Field field) {
    return sql.sumOfIntegers(sql.md5(body(field)));
  }

  public String text(List<Scan.Field> fields) {
    List<String> parts = new ArrayList<>();
    if (!salt.isEmpty()) {
      parts.add("'" + salt + "'");
    }
    for (Scan.Field field : fields) {
      Column column = field.column();
      parts.add(spelt(field));
      parts.add("';'");
      if (field.kind() == Kind.TEXT || field.kind() == Kind.BINARY) {
        // Not coalesce, which would hide the NULL that MySQL gives for a text that is too long.
        parts.add(
            "case when "
                + dialect.quote(column.name())
                + " is null then '' else "
                + body(field)
                + " end");
      }
    }
    return parts.isEmpty() ? "''" : sql.concat(parts);
  }

  private String body(Scan.Field field) {
    Column column = field.column();
    if (field.kind() == Kind.BINARY) {
      return field.encoding() == null ? sql.hex(column) : sql.md5Hex(sql.hex(column));
    }
    return field.encoding() == null ? sql.text(column) : sql.md5Hex(column, field.encoding());
  }

  /**
   * A cell's head, which is empty for NULL. Of a float it is the bits, and of a time the
   * microseconds.
   */
  public String spelt(Scan.Field field) {
    return "coalesce(" + head(field) + ", '')";
  }

  private String head(Scan.Field field) {
    Column column = field.column();
    String name = dialect.quote(column.name());
    return switch (field.kind()) {
      case NUMBER -> sql.digits(column);
      case FLOAT ->
          sql.asText("case when " + name + " = 0 then 0 else " + sql.bits(column) + " end");
      case TEXT, BINARY ->
          field.encoding() != null
              ? "case when " + name + " is not null then '#' end"
              : sql.asText(
                  field.kind() == Kind.TEXT
                      ? sql.byteLength(sql.text(column))
                      : sql.binaryLength(dialect.operand(column)));
      case DATE, TIMESTAMP, INSTANT, TIME ->
          sql.asText(sql.micros(field, zone))
              + sql.odd(column)
                  // On some engines, to join a NULL to the mark would leave the mark.
                  .map(odd -> sql.concat(List.of("'?'", odd)))
                  .map(odd -> ", case when " + name + " is not null then " + odd + " end")
                  .orElse("");
      case JSON -> throw new IllegalArgumentException("no SQL gives JSON its canonical form");
    };
  }
}
