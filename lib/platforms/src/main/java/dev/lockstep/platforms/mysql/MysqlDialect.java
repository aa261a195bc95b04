package dev.lockstep.platforms.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class MysqlDialect implements Dialect {
  /** The catalog adds this to the type of any text column that is not in utf8mb4. */
  private static final Pattern COLLATE = Pattern.compile(" collate (([a-z0-9]+)_\\w+)$");

  private static final Pattern ALL_IN_UNICODE = Pattern.compile("utf.*|ucs2|latin1");

  @Override
  public String quote(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  /**
   * The server sends a question mark for a character that it cannot put in Unicode. Text with one
   * is followed by its bytes, so that it equals only itself.
   */
  @Override
  public String select(Column column) {
    if (column.charset() != null) {
      return "cast(" + operand(column) + " as binary)";
    }
    Matcher collate = COLLATE.matcher(column.type());
    if (!collate.find() || ALL_IN_UNICODE.matcher(collate.group(2)).matches()) {
      return operand(column);
    }
    return ("if(cast(convert(%2$s using %3$s) as binary) <> cast(%1$s as binary)"
            + " and char_length(replace(replace(%2$s, '?', ''), _utf8mb4 x'efbfbd', ''))"
            + " < char_length(replace(%1$s, '?', '')),"
            + " concat(%2$s, ' [%3$s ', hex(cast(%1$s as binary)), ']'), %2$s)")
        .formatted(
            operand(column), "convert(" + operand(column) + " using utf8mb4)", collate.group(2));
  }

  /** A FLOAT prints only six digits until it is widened, and a BIT is sent as raw bytes. */
  @Override
  public String operand(Column column) {
    String name = quote(column.name());
    if (column.family() == Family.SINGLE || column.family() == Family.DOUBLE) {
      return name + " + 0e0";
    }
    return column.baseType().equals("bit") ? "cast(" + name + " as unsigned)" : name;
  }

  /** In the column's charset, or a character that it lacks would fail the whole query. */
  @Override
  public String literal(Column column, Value value) {
    String literal = Dialect.super.literal(column, value);
    Matcher collate = COLLATE.matcher(column.type());
    return collate.find()
        ? "convert(" + literal + " using " + collate.group(2) + ") collate " + collate.group(1)
        : literal;
  }

  /** In hex, since what a backslash means depends on the server's sql_mode. */
  @Override
  public String string(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }
}
