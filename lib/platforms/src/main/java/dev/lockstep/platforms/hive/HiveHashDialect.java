package dev.lockstep.platforms.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SpelledTimes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

class HiveHashDialect implements HashDialect {
  private final Dialect dialect = new HiveDialect();

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public boolean startsSlowly() {
    return true;
  }

  @Override
  public String md5Hex(String text) {
    return "md5(" + text + ")";
  }

  @Override
  public String md5Hex(Column column, String charset) {
    return md5Hex(
        charset.equals(UTF_8.name())
            ? text(column)
            : "encode(" + text(column) + ", '" + charset + "')");
  }

  @Override
  public String bigint(String hex) {
    return integer("conv(" + hex + ", 16, -10)");
  }

  @Override
  public String text(Column column) {
    String text = column.type().equals("string") ? name(column) : asText(name(column));
    return column.family() == Family.CHAR ? "rtrim(" + text + ")" : text;
  }

  /** Java's rules for whole strings treat two letters apart. */
  @Override
  public String lower(String text) {
    return "lower(translate(" + text + ", 'İΣ', 'iσ'))";
  }

  @Override
  public String byteLength(String text) {
    return "octet_length(" + text + ")";
  }

  @Override
  public String hex(Column column) {
    return "lower(hex(" + name(column) + "))";
  }

  /** Some versions drop the zeros themselves, and the point with them. */
  @Override
  public String digits(Column column) {
    String text = asText(dialect.operand(column));
    return column.decimal().filter(digits -> digits.scale() > 0).isPresent()
        ? "regexp_replace(" + text + ", '[.]0*$|([.][0-9]*[1-9])0+$', '$1')"
        : text;
  }

  @Override
  public String bits(Column column) {
    String value = "cast(" + name(column) + " as double)";
    return "case when %s then %s when %s is null then null when %s = 'NaN' then %s when %3$s > 0 then %s else %s end"
        .formatted(
            isFinite(value),
            bitsByArithmetic(value),
            value,
            asText(value),
            Double.doubleToLongBits(Double.NaN),
            Double.doubleToLongBits(Double.POSITIVE_INFINITY),
            Double.doubleToLongBits(Double.NEGATIVE_INFINITY));
  }

  @Override
  public String finite(Column column) {
    String value = "cast(" + name(column) + " as double)";
    return column.family() == Family.EXACT
        ? dialect.operand(column)
        : "case when " + isFinite(value) + " then " + value + " end";
  }

  @Override
  public String micros(Column column) {
    if (column.family() == Family.DATE) {
      return "(" + days(name(column)) + " * 86400000000)";
    }
    // No function gives a time's fraction, and to print a time costs more than to hash a row.
    return "(to_unix_timestamp(%s) * 1000000 + cast(substr(concat(substr(%s, 21), '000000'), 1, 6) as bigint))"
        .formatted(name(column), dialect.select(column));
  }

  @Override
  public Optional<SpelledTimes> spelledTimes() {
    return Optional.of(
        new SpelledTimes(
            this, this::days, (text, regex) -> text + " rlike " + dialect.string(regex)));
  }

  /**
   * The time is printed once. Unless its nine digits end in 000, the x stays and spoils the number.
   */
  @Override
  public String wholeMicros(Column column) {
    return oddTime(column)
        .map(text ->
            "(to_unix_timestamp(%s) * 1000000 + cast(replace(concat(substr(concat(substr(%s, 21), '000000000'), 1, 9), 'x'), '000x', '') as bigint))"
                .formatted(name(column), text))
        .orElseGet(() -> micros(column));
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return Optional.of(dialect.select(column)).filter(_ -> column.family() != Family.DATE);
  }

  @Override
  public String asText(String expression) {
    return HiveDialect.text(expression);
  }

  @Override
  public String concat(List<String> texts) {
    return "concat(" + String.join(", ", texts) + ")";
  }

  @Override
  public String topBits(String hash, int bits) {
    return "shiftrightunsigned(" + hash + ", " + (Long.SIZE - bits) + ")";
  }

  @Override
  public String xorHalves(String first, String second) {
    return "((%1$s ^ shiftright(%1$s, 32)) & 4294967295)"
        .formatted("(" + first + " ^ " + second + ")");
  }

  @Override
  public Optional<String> distinctLowBits(String integer) {
    return Optional.of(
        "length(replace(bin(sum(shiftleft(1L, cast(%s & 31 as int)))), '0', ''))"
            .formatted(integer));
  }

  /** In bytes, since a string is searched from its start for each character. */
  @Override
  public String flagged(String flags, String index) {
    return "hex(substr(cast('" + flags + "' as binary), cast(" + index + " as int) + 1, 1)) = '31'";
  }

  /** A sum of bigints would wrap round. */
  @Override
  public String sumOfIntegers(String value) {
    return "sum(cast(" + value + " as decimal(20, 0)))";
  }

  /** Here that does no harm, as only the low 64 bits are kept. */
  @Override
  public String sumOfRowHashes(String hash) {
    return "sum(" + hash + ")";
  }

  @Override
  public List<Term> sum(Column column) {
    return column.type().equals("bigint")
        ? List.of(new Term(sumOfIntegers(name(column)), BigDecimal.ONE))
        : sumWithin38Digits(column);
  }

  final String name(Column column) {
    return dialect.quote(column.name());
  }

  private String days(String date) {
    return integer("datediff(" + date + ", '1970-01-01')");
  }

  /** NaN compares as the greatest of numbers, or as none. */
  private static String isFinite(String value) {
    return "abs(" + value + ") <= 1.7976931348623157e308";
  }
}
