package dev.lockstep.platforms.pushdown;

import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One column's metrics as aggregates over a bucket, which a second level folds over the slice. */
public final class SqlMetrics {
  /** Floats above this are summed apart and scaled down, so that no sum overflows. */
  private static final String HUGE = "1e250";

  private static final BigDecimal SCALE = new BigDecimal(1L << 62);

  /** What an aggregate is for. */
  public enum Use {
    PRESENT,
    REGULAR,
    SUM,
    XOR_MD5,
    MIN,
    MAX
  }

  /** An aggregate, and how the buckets' values become the slice's. */
  public record Part(Use use, HashDialect.Term term) {
    public String fold(String buckets) {
      return (use == Use.MIN ? "min(" : use == Use.MAX ? "max(" : "sum(") + buckets + ")";
    }
  }

  private final Scan.Field field;
  private final List<Part> parts = new ArrayList<>();

  public SqlMetrics(Engine engine, SqlHasher hasher, ZoneId zone, Scan.Field field) {
    this.field = field;
    HashDialect sql = engine.hashDialect().orElseThrow();
    Column column = field.column();
    String name = engine.dialect().quote(column.name());
    add(Use.PRESENT, sql.count(name));
    if (field.kind().numeric()) {
      String value = sql.finite(column);
      if (!value.equals(name)) {
        add(Use.REGULAR, sql.count(value));
      }
      add(Use.MIN, "min(" + value + ")");
      add(Use.MAX, "max(" + value + ")");
      add(Use.SUM, field.kind() == Kind.FLOAT ? floatSum(value) : sql.sum(column));
    } else if (field.kind().temporal()) {
      String micros = sql.micros(field, zone);
      if (sql.odd(column).isPresent()) {
        add(Use.REGULAR, sql.count(micros));
      }
      add(Use.SUM, List.of(sql.sumOfSeconds(column, micros)));
    } else {
      add(Use.SUM, hasher.checksum(field));
      if (field.xorMd5() != null) {
        String hex = sql.md5Hex(column, field.xorMd5());
        add(
            Use.XOR_MD5,
            sql.sumOfIntegers(
                sql.xorHalves(
                    sql.bigint("substr(" + hex + ", 1, 16)"),
                    sql.bigint("substr(" + hex + ", 17, 16)"))));
      }
    }
  }

  /** Whether a part is read as a double. MySQL would cut the last digits from its text. */
  public boolean isReal(Part part) {
    return field.kind() == Kind.FLOAT && part.use() != Use.PRESENT && part.use() != Use.REGULAR;
  }

  public List<Part> parts() {
    return parts;
  }

  /** Folds the value of each part in turn into a slice's totals; an empty one is NULL. */
  public void add(Iterator<String> values, Map<Use, BigDecimal> totals) {
    for (Part part : parts) {
      String value = values.next();
      if (!value.isEmpty()) {
        BigDecimal number =
            isReal(part) ? Numbers.shortest(Double.parseDouble(value)) : new BigDecimal(value);
        totals.merge(
            part.use(),
            number.multiply(part.term().factor()),
            part.use() == Use.MIN
                ? BigDecimal::min
                : part.use() == Use.MAX ? BigDecimal::max : BigDecimal::add);
      }
    }
  }

  public ColumnMetrics read(Map<Use, BigDecimal> totals, long rows) {
    BigDecimal present = totals.getOrDefault(Use.PRESENT, BigDecimal.ZERO);
    BigDecimal sum = totals.getOrDefault(Use.SUM, BigDecimal.ZERO);
    return new ColumnMetrics(
        rows - present.longValue(),
        present.subtract(totals.getOrDefault(Use.REGULAR, present)).longValue(),
        field.kind().numeric() || field.kind().temporal()
            ? sum
            : new BigDecimal(Long.toUnsignedString(sum.longValue())),
        totals.get(Use.MIN),
        totals.get(Use.MAX),
        field.xorMd5() == null ? null : totals.getOrDefault(Use.XOR_MD5, BigDecimal.ZERO));
  }

  public static List<HashDialect.Term> floatSum(String value) {
    String size = "sum(case when abs(" + value + ")";
    return List.of(
        new HashDialect.Term(size + " <= " + HUGE + " then " + value + " end)", BigDecimal.ONE),
        new HashDialect.Term(
            size + " > " + HUGE + " then " + value + " / " + SCALE + " end)", SCALE));
  }

  private void add(Use use, String aggregate) {
    add(use, List.of(new HashDialect.Term(aggregate, BigDecimal.ONE)));
  }

  private void add(Use use, List<HashDialect.Term> terms) {
    terms.forEach(term -> parts.add(new Part(use, term)));
  }
}
