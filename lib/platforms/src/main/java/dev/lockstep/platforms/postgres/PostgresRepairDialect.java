package dev.lockstep.platforms.postgres;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.repair.RepairDialect;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A literal with no type takes that of its column, and fails if it is too long where a cast would
 * cut it.
 */
final class PostgresRepairDialect extends RepairDialect {
  private final boolean identities;

  /** The descendants of old versions have no identity columns, and no words for them. */
  PostgresRepairDialect(Dialect dialect, boolean identities) {
    super(dialect);
    this.identities = identities;
  }

  @Override
  protected List<String> opening() {
    return List.of("set client_encoding = 'UTF8'", "set time zone 'UTC'", "begin");
  }

  @Override
  protected List<String> ending() {
    return List.of("commit");
  }

  @Override
  protected String values() {
    return identities ? "overriding system value values" : "values";
  }

  @Override
  protected int rowsAnInsert() {
    return 500;
  }

  @Override
  protected String is(Column column, Value value, String written) {
    if (column.family() == Family.JSON) {
      return "(" + dialect.select(column) + ")::jsonb = " + string(spelled(column, value));
    }
    // Some of these types have no equality.
    return column.family() == Family.OTHER
        ? dialect.select(column) + " = " + written
        : super.is(column, value, written);
  }

  @Override
  protected String text(Column column, Value.Text text) {
    return string(text.text());
  }

  @Override
  protected String bytes(String hex) {
    return "decode('" + hex + "', 'hex')";
  }

  /** Only this function makes an array or a composite value of JSON. */
  @Override
  protected String structure(TableName table, Column column, String json) {
    return column.type().matches("jsonb?")
        ? string(json)
        : "(json_populate_record(null::%s, json_build_object(%s, %s::json))).%s"
            .formatted(
                dialect.table(table),
                string(column.name()),
                string(json),
                dialect.quote(column.name()));
  }

  @Override
  protected String typed(Column column, Value value) {
    if (value instanceof Value.Decimal decimal) {
      String number = dialect.number(decimal.number());
      return column.type().matches("bit.*|money|oid")
          ? "(" + number + ")::" + column.type()
          : column.family() == Family.SINGLE ? string(number) : number;
    }
    String text = spelled(column, value);
    Matcher year = Pattern.compile("([-+]\\d+|0000)(-\\d\\d-.*)").matcher(text);
    if (value instanceof Value.Moment && year.matches()) {
      int number = Integer.parseInt(year.group(1));
      text =
          String.format(
              Locale.ROOT,
              "%04d%s%s",
              number > 0 ? number : 1 - number,
              year.group(2),
              number > 0 ? "" : " BC");
    }
    return string(text);
  }

  private String string(String text) {
    if (text.contains("\0")) {
      throw new Problem(
          "a source value holds the zero character, which PostgreSQL cannot store in text");
    }
    return text.contains("\\") ? dialect.string(text) : "'" + text.replace("'", "''") + "'";
  }
}
