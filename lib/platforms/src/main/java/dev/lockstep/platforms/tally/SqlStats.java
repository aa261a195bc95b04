package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.pushdown.SqlKey;
import dev.lockstep.platforms.pushdown.SqlMetrics;
import dev.lockstep.platforms.scan.RowSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One column's {@link Stat}s as aggregates. */
final class SqlStats {
  /**
   * An aggregate that counts towards a total. MySQL would cut the last digits from a double's text,
   * so it is read as it is.
   */
  record Part(Stat stat, HashDialect.Term term, boolean real) {}

  private static final BigDecimal MICRO = BigDecimal.valueOf(1, 6);

  final List<Part> parts = new ArrayList<>();
  private final HashDialect sql;
  private final RowSource source;
  private final Scan.Field field;

  /** The field is as the source's queries name it. */
  SqlStats(RowSource source, Scan.Field field, List<Stat> stats) {
    this.source = source;
    this.field = field;
    sql = source.engine().hashDialect().orElseThrow();
    stats.forEach(stat ->
        terms(stat)
            .forEach(term ->
                parts.add(
                    new Part(
                        stat, term, field.kind() == Kind.FLOAT && stat.compareTo(Stat.SUM) >= 0))));
  }

  /** Takes the value of each part in turn. */
  Map<Stat, BigDecimal> read(Iterator<String> values) {
    Map<Stat, BigDecimal> stats = new EnumMap<>(Stat.class);
    for (Part part : parts) {
      String value = values.next();
      if (!value.isEmpty()) {
        stats.merge(
            part.stat(), new BigDecimal(value).multiply(part.term().factor()), BigDecimal::add);
      }
    }
    return stats;
  }

  /** What is equal only for equal values, and NULL for those that are not regular. */
  String identity() {
    if (field.kind() == Kind.FLOAT) {
      return "case when %1$s = 0 then 0e0 else %1$s end".formatted(value());
    }
    return field.kind().numeric() || field.kind().temporal()
        ? value()
        : SqlKey.identity(source.engine(), source.zone(), field);
  }

  /** The aggregate that counts the values from an edge on. */
  String countFrom(BigDecimal edge) {
    BigDecimal digits = edge.stripTrailingZeros();
    return countWhere(
        value()
            + " >= "
            + (field.kind() == Kind.FLOAT
                ? digits.unscaledValue() + "e" + -digits.scale()
                : sql.dialect()
                    .number(
                        Numbers.canonical(
                            field.kind().temporal() ? edge.movePointRight(6) : edge))));
  }

  private List<HashDialect.Term> terms(Stat stat) {
    Column column = field.column();
    boolean real = field.kind() == Kind.FLOAT;
    return switch (stat) {
      case PRESENT -> once(countWhere(sql.dialect().quote(column.name()) + " is not null"));
      case REGULAR -> once(sql.count(value()));
      case DISTINCT -> once(sql.count("distinct " + identity()));
      case ZEROS -> once(countWhere(value() + " = 0"));
      case NEGATIVES -> once(countWhere(value() + " < 0"));
      case SUM -> real ? SqlMetrics.floatSum(value()) : sql.sum(column);
      case MAGNITUDE -> SqlMetrics.floatSum("abs(" + value() + ")");
      case MIN, MAX ->
          List.of(
              new HashDialect.Term(
                  Names.fold(stat.name()) + "(" + value() + ")",
                  field.kind().temporal() ? MICRO : BigDecimal.ONE));
      case LENGTH -> once(sql.sumOfIntegers(sql.integer(length())));
      case MIN_LENGTH -> once("min(" + length() + ")");
      case MAX_LENGTH -> once("max(" + length() + ")");
    };
  }

  /** NULL where the column holds no number, or no time. */
  private String value() {
    return field.kind().numeric() ? sql.finite(field.column()) : sql.micros(field, source.zone());
  }

  /** Some engines make NULL of a text that is all padding. */
  private String length() {
    return "case when "
        + sql.dialect().quote(field.column().name())
        + " is not null then coalesce("
        + sql.characters(requireNonNull(sql.readable(field.column()).sql()))
        + ", 0) end";
  }

  private String countWhere(String condition) {
    return sql.count("case when " + condition + " then 1 end");
  }

  private static List<HashDialect.Term> once(String aggregate) {
    return List.of(new HashDialect.Term(aggregate, BigDecimal.ONE));
  }
}
