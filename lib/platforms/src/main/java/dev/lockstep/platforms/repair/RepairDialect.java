package dev.lockstep.platforms.repair;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * How an engine's values and conditions are written in a repair script. The defaults are standard
 * SQL.
 */
public class RepairDialect {
  protected final Dialect dialect;

  public RepairDialect(Dialect dialect) {
    this.dialect = dialect;
  }

  /** The statements before the changes. */
  protected List<String> opening() {
    return List.of();
  }

  protected List<String> ending() {
    return List.of();
  }

  /** What stands between an INSERT's columns and its rows. */
  protected String values() {
    return "values";
  }

  protected int rowsAnInsert() {
    return 1;
  }

  /** Whether the engine may change a column by itself in an UPDATE that does not set it. */
  protected boolean stamps(Column column) {
    return false;
  }

  /** Empty where single rows can be deleted and updated. */
  protected Optional<Overwriting> overwriting() {
    return Optional.empty();
  }

  /** A value of the column's own family, or text that stands for one. */
  final String value(TableName table, Column column, Value value) {
    if (value instanceof Value.Null) {
      return "null";
    }
    if (column.type().equals("boolean")
        && value instanceof Value.Decimal number
        && number.number().abs().compareTo(BigDecimal.ONE) <= 0) {
      return Boolean.toString(number.number().signum() != 0);
    }
    if (value instanceof Value.Text text && column.family() == Family.BINARY) {
      return bytes(text.text().substring(2));
    }
    if (value instanceof Value.Text text && column.family() == Family.JSON) {
      return structure(table, column, text.text());
    }
    return value instanceof Value.Text text && column.holdsText()
        ? text(column, text)
        : typed(column, value);
  }

  /** That a column which holds neither text nor NULL has the value so written. */
  protected String is(Column column, Value value, String written) {
    return dialect.quote(identifying(column).name()) + " = " + written;
  }

  /** Throws if rows cannot be told apart by a column. */
  static Column identifying(Column column) {
    if (column.family() == Family.JSON) {
      throw new Problem("a repair script cannot find a row by " + column.name() + "; name a key");
    }
    return column;
  }

  protected String text(Column column, Value.Text text) {
    return dialect.literal(column, text);
  }

  protected String bytes(String hex) {
    return "x'" + hex + "'";
  }

  protected String structure(TableName table, Column column, String json) {
    return dialect.string(json);
  }

  protected String typed(Column column, Value value) {
    if (value instanceof Value.Real real) {
      return Double.isFinite(real.number())
          ? Double.toString(real.number()).replaceFirst("^[^E]*$", "$0E0")
          : cast(column, value);
    }
    return column.family() == Family.TIME
        ? dialect.string(spelled(column, value))
        : dialect.literal(column, value);
  }

  /** For an engine whose catalog gives each type as a cast takes it. */
  protected final String cast(Column column, Value value) {
    return "cast(" + dialect.string(spelled(column, value)) + " as " + column.type() + ")";
  }

  protected static String spelled(Column column, Value value) {
    String text = requireNonNull(value.show(Kind.of(column.family())));
    return column.family() == Family.INSTANT ? text.replaceFirst("Z$", "+00:00") : text;
  }
}
