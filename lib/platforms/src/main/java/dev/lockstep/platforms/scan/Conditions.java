package dev.lockstep.platforms.scan;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Pieces of a WHERE clause. Every value goes in as a literal that the dialect made. */
final class Conditions {
  private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * Times.SECONDS_A_DAY;
  private static final long END_SECOND =
      LocalDate.of(10_000, 1, 1).toEpochDay() * Times.SECONDS_A_DAY;

  /** Oracle allows no more. */
  private static final int LONGEST_LIST = 1000;

  private Conditions() {}

  static boolean hasLiteral(Value value) {
    return value instanceof Value.Moment moment
        ? moment.second() >= FIRST_SECOND && moment.second() < END_SECOND
        : !(value instanceof Value.Real);
  }

  static String oneOf(Dialect dialect, Column column, Collection<Value> values) {
    String operand = dialect.operand(column);
    List<String> literals =
        values.stream()
            .filter(value -> !(value instanceof Value.Null))
            .map(value -> dialect.literal(column, value))
            .toList();
    List<String> options = new ArrayList<>();
    for (int from = 0; from < literals.size(); from += LONGEST_LIST) {
      List<String> some = literals.subList(from, Math.min(literals.size(), from + LONGEST_LIST));
      options.add(operand + " in (" + String.join(", ", some) + ")");
    }
    if (literals.size() < values.size()) {
      options.add(operand + " is null");
    }
    return any(options);
  }

  /** From the first time up to the second. A bound that SQL cannot write is left open. */
  static String range(Dialect dialect, Column column, Value from, Value until) {
    List<String> bounds = new ArrayList<>(List.of(dialect.operand(column) + " is not null"));
    if (hasLiteral(from)) {
      bounds.set(0, dialect.operand(column) + " >= " + dialect.literal(column, from));
    }
    if (hasLiteral(until)) {
      bounds.add(dialect.operand(column) + " < " + dialect.literal(column, until));
    }
    return "(" + String.join(" and ", bounds) + ")";
  }

  static String any(List<String> options) {
    return Dialect.balanced("or", options);
  }
}
