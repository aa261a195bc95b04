package dev.lockstep.platforms.mysql;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.repair.RepairDialect;
import java.util.List;

final class MysqlRepairDialect extends RepairDialect {
  MysqlRepairDialect() {
    super(new MysqlDialect());
  }

  /** A 0 must not draw the next id. */
  @Override
  protected List<String> opening() {
    return List.of(
        "set names utf8mb4",
        "set time_zone = '+00:00', sql_mode = concat_ws(',', nullif("
            + MysqlEngine.KEEPS_EMPTY_TEXT
            + ", ''), 'NO_AUTO_VALUE_ON_ZERO')",
        "start transaction");
  }

  @Override
  protected List<String> ending() {
    return List.of("commit");
  }

  @Override
  protected int rowsAnInsert() {
    return 500;
  }

  @Override
  protected boolean stamps(Column column) {
    return column.family() == Family.TIMESTAMP || column.family() == Family.INSTANT;
  }

  @Override
  protected String is(Column column, Value value, String written) {
    return Kind.of(column.family()).numeric()
        ? dialect.operand(column) + " = " + written
        : super.is(column, value, written);
  }

  @Override
  protected String text(Column column, Value.Text text) {
    return string(text.text());
  }

  @Override
  protected String structure(TableName table, Column column, String json) {
    return string(json);
  }

  @Override
  protected String typed(Column column, Value value) {
    return Kind.of(column.family()).numeric() && !(value instanceof Value.Text)
        ? super.typed(column, value)
        : string(spelled(column, value).replaceFirst("\\+00:00$", ""));
  }

  /** Readable, unless the SQL mode or the client would have a say in what it means. */
  private String string(String text) {
    return text.chars().anyMatch(c -> c < ' ' || c == '\\')
        ? dialect.string(text)
        : "'" + text.replace("'", "''") + "'";
  }
}
