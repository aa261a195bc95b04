package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

final class PrestoHashDialect implements HashDialect {

  private static final int MAX_ARGUMENTS = 100;

  /** A sum has 38 digits, of which these are kept free for the number of rows. */
  private static final int HEADROOM = 10;

  private final Dialect dialect = new PrestoDialect();

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public String md5(String text) {
    return "from_big_endian_64(substr(md5(to_utf8(" + text + ")), 1, 8))";
  }

  @Override
  public String md5Hex(String text) {
    return "lower(to_hex(md5(to_utf8(" + text + "))))";
  }

  @Override
  public String bigint(String hex) {
    return "from_big_endian_64(from_hex(" + hex + "))";
  }

  @Override
  public String trim(String text) {
    return "trim(" + text + ", ' ')";
  }

  @Override
  public Optional<Native> nativeHash() {
    return Optional.of(new Native(Hash.XXH64, PrestoNativeHasher.PROBE, PrestoNativeHasher::new));
  }

  @Override
  public String text(Column column) {
    return column.family() == Family.CHAR
        ? "rtrim(" + asText(name(column)) + ", ' ')"
        : dialect.select(column);
  }

  @Override
  public String byteLength(String text) {
    return "length(to_utf8(" + text + "))";
  }

  @Override
  public String hex(Column column) {
    return "lower(to_hex(" + name(column) + "))";
  }

  @Override
  public String digits(Column column) {
    String text = dialect.select(column);
    return column.decimal().filter(digits -> digits.scale() > 0).isPresent()
        ? "rtrim(rtrim(" + text + ", '0'), '.')"
        : text;
  }

  @Override
  public String bits(Column column) {
    return "from_big_endian_64(to_ieee754_64(cast(" + name(column) + " as double)))";
  }

  @Override
  public String finite(Column column) {
    return column.family() == Family.EXACT
        ? dialect.operand(column)
        : "if(is_finite(%1$s), %1$s)".formatted("cast(" + name(column) + " as double)");
  }

  @Override
  public String micros(Column column) {
    String name = name(column);
    return switch (column.family()) {
      case DATE -> "(" + days(column) + " * 86400000000)";
      case TIME ->
          millis(
              "time '00:00:00'",
              column.type().equals("time")
                  ? name
                  : "cast(" + name + " at time zone 'UTC' as time)");
      case INSTANT -> millis("timestamp '1970-01-01 00:00:00 UTC'", name);
      default -> millis("timestamp '1970-01-01 00:00:00'", name);
    };
  }

  /** A double will do, since the times are whole milliseconds. */
  @Override
  public Term sumOfSeconds(Column column, String micros) {
    boolean unshifted = micros.equals(micros(column));
    if (unshifted && column.family() == Family.DATE) {
      return new Term(sumOfInts(days(column)), BigDecimal.valueOf(Times.SECONDS_A_DAY));
    }
    String seconds =
        unshifted && column.family() != Family.TIME
            ? "to_unixtime(" + name(column) + ")"
            : micros + " / 1e6";
    return new Term(sumOfIntegers("cast(floor(" + seconds + ") as bigint)"), BigDecimal.ONE);
  }

  /** With no partial grouping, which only adds work where each key is new. */
  @Override
  public String repeats(String slice, String key, String from) {
    return "select s, count(*) from (select %1$s as s, row_number() over (partition by %1$s, %2$s) as n%3$s) where n > 1 group by s"
        .formatted(slice, key, from);
  }

  @Override
  public String asText(String expression) {
    return "cast(" + expression + " as varchar)";
  }

  @Override
  public String concat(List<String> texts) {
    if (texts.size() <= MAX_ARGUMENTS) {
      return "concat(" + String.join(", ", texts) + ")";
    }
    return concat(
        IntStream.iterate(0, from -> from < texts.size(), from -> from + MAX_ARGUMENTS)
            .mapToObj(from -> texts.subList(from, Math.min(texts.size(), from + MAX_ARGUMENTS)))
            .map(some -> some.size() == 1 ? some.get(0) : apart(concat(some)))
            .toList());
  }

  @Override
  public Optional<String> join(String text) {
    return Optional.of("array_join(array_agg(" + text + "), ',')");
  }

  @Override
  public String topBits(String hash, int bits) {
    return "bitwise_logical_shift_right(" + hash + ", " + (Long.SIZE - bits) + ", 64)";
  }

  @Override
  public String xorHalves(String first, String second) {
    String both = "bitwise_xor(" + first + ", " + second + ")";
    return "bitwise_xor(" + topBits(both, 32) + ", bitwise_and(" + both + ", 4294967295))";
  }

  @Override
  public String flagged(String flags, String index) {
    return "substr(to_utf8('" + flags + "'), " + index + " + 1, 1) = x'31'";
  }

  /** In two halves, since a sum of bigints must not overflow, and one of decimals is slow. */
  @Override
  public String sumOfIntegers(String value) {
    return "("
        + wide("sum(bitwise_arithmetic_shift_right(" + value + ", 32))")
        + " * 4294967296 + sum(bitwise_and("
        + value
        + ", 4294967295)))";
  }

  /** The top digits of a very long decimal are summed apart. So few are exact in a double. */
  @Override
  public List<Term> sum(Column column) {
    String value = finite(column);
    Column.Decimal decimal = column.decimal().orElse(null);
    if (decimal == null) {
      return List.of(
          new Term(
              column.type().equals("bigint") ? sumOfIntegers(value) : sumOfInts(value),
              BigDecimal.ONE));
    }
    int precision = decimal.precision();
    if (precision <= 38 - HEADROOM) {
      return HashDialect.super.sum(column);
    }
    int power = precision - decimal.scale() - HEADROOM;
    BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(power);
    String low = "(" + value + " % cast('" + unit.toPlainString() + "' as " + column.type() + "))";
    return List.of(
        new Term("sum(" + low + ")", BigDecimal.ONE),
        new Term(
            sumOfIntegers(
                "cast(round(cast("
                    + value
                    + " - "
                    + low
                    + " as double) / 1e"
                    + power
                    + ") as bigint)"),
            unit));
  }

  /** A long expression must be cut into lambdas, each of which becomes a method of its own. */
  private static String apart(String expression) {
    return "transform(array[0], \"lockstep unused\" -> " + expression + ")[1]";
  }

  /** The sum of 32-bit integers, of which a bucket can hold two billion. */
  static String sumOfInts(String value) {
    return wide("sum(" + value + ")");
  }

  private String days(Column column) {
    return "date_diff('day', date '1970-01-01', " + name(column) + ")";
  }

  private String name(Column column) {
    return dialect.quote(column.name());
  }

  private static String millis(String epoch, String time) {
    return "(date_diff('millisecond', " + epoch + ", " + time + ") * 1000)";
  }

  private static String wide(String integer) {
    return "cast(" + integer + " as decimal(38, 0))";
  }
}
