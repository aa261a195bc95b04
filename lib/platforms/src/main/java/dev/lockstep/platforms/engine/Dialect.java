package dev.lockstep.platforms.engine;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.util.List;

/** How an engine spells names and values. The defaults are standard SQL. */
public interface Dialect {
  default String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  default String table(TableName name) {
    return name.parts().stream().map(this::quote).collect(joining("."));
  }

  /** A whole query as it is sent. */
  default String query(String select) {
    return select;
  }

  /** The FROM clause, if one is needed, of a select of literals in a union. */
  default String fromOneRow() {
    return "";
  }

  /** The expression by which {@link Engine#stream} reads a column without losing anything. */
  String select(Column column);

  /**
   * The expression to compare with {@link #literal}s; where it can be, the bare column, so that
   * indexes serve.
   */
  default String operand(Column column) {
    return quote(column.name());
  }

  /** Joins operands as a balanced tree, since a long chain overflows some servers' stacks. */
  static String balanced(String operator, List<String> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : "("
            + balanced(operator, operands.subList(0, half))
            + " "
            + operator
            + " "
            + balanced(operator, operands.subList(half, operands.size()))
            + ")";
  }

  /** Text as a literal, whatever it holds. */
  default String string(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  default String number(BigDecimal number) {
    return number.toPlainString();
  }

  /** A finite number, a time between the years 1 and 9999, or text. */
  default String literal(Column column, Value value) {
    if (value instanceof Value.Decimal decimal) {
      return number(decimal.number());
    }
    if (value instanceof Value.Moment moment) {
      return column.family() == Family.DATE
          ? "date '" + Times.show(moment, Kind.DATE) + "'"
          : "timestamp '" + Times.show(moment, Kind.TIMESTAMP) + "'";
    }
    return string(((Value.Text) value).text());
  }
}
