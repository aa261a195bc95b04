package dev.lockstep.platforms.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import java.util.HexFormat;

final class MysqlDialect implements Dialect {
  @Override
  public String quote(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  /** A FLOAT prints only six digits until it is widened, and a BIT is sent as raw bytes. */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    if (column.family() == Family.SINGLE || column.family() == Family.DOUBLE) {
      return name + " + 0e0";
    }
    return column.baseType().equals("bit") ? "cast(" + name + " as unsigned)" : name;
  }

  @Override
  public String operand(Column column) {
    return select(column);
  }

  /** In hex, since what a backslash means depends on the server's sql_mode. */
  @Override
  public String string(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }
}
