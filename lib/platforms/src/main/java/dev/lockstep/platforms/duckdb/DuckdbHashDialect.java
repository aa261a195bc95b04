package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

final class DuckdbHashDialect implements HashDialect {
  private static final long NAN_BITS = Double.doubleToLongBits(Double.NaN);

  /** A sum has 38 digits, of which ten are kept free for the number of rows. */
  private static final int SUMMED_DIGITS = 28;

  private final DuckdbDialect dialect = new DuckdbDialect();

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public String md5Hex(String text) {
    return "md5(" + text + ")";
  }

  @Override
  public String bigint(String hex) {
    return "unhex(" + hex + ")::bit::bigint";
  }

  @Override
  public Optional<Native> nativeHash() {
    return Optional.of(
        new Native(Hash.DUCKDB, DuckdbNativeHasher.PROBE, zone -> new DuckdbNativeHasher()));
  }

  @Override
  public Optional<String> distinctLowBits(String integer) {
    return Optional.of("bit_count(sum(1::bigint << (" + integer + " & 31)))");
  }

  @Override
  public String trim(String text) {
    return "trim(" + text + ", ' ')";
  }

  @Override
  public String text(Column column) {
    return "(" + asText(dialect.quote(column.name())) + " collate \"binary\")";
  }

  @Override
  public String byteLength(String text) {
    return "strlen(" + text + ")";
  }

  @Override
  public String binaryLength(String binary) {
    return "octet_length(" + binary + ")";
  }

  @Override
  public String hex(Column column) {
    return "lower(hex(" + dialect.select(column) + "))";
  }

  /** A decimal with no whole digits prints as -.500. */
  @Override
  public String digits(Column column) {
    String text = asText(dialect.operand(column));
    Column.Decimal decimal = column.decimal().filter(it -> it.scale() > 0).orElse(null);
    if (decimal == null) {
      return text;
    }
    String whole =
        decimal.precision() > decimal.scale() ? text : "replace(" + text + ", '.', '0.')";
    return "rtrim(rtrim(" + whole + ", '0'), '.')";
  }

  @Override
  public String bits(Column column) {
    return "if(isnan(%1$s), %2$s, %1$s::bit::bigint)".formatted(dialect.select(column), NAN_BITS);
  }

  @Override
  public String finite(Column column) {
    return column.family() == Family.EXACT
        ? dialect.operand(column)
        : "case when isfinite(%1$s) then %1$s end".formatted(dialect.select(column));
  }

  @Override
  public String micros(Column column) {
    return (DuckdbDialect.hasNanoseconds(column)
            ? "((epoch_ns(%1$s) - (epoch_ns(%1$s) %% 1000 + 1000) %% 1000) // 1000)"
            : "epoch_us(%s)")
        .formatted(dialect.zoneless(column));
  }

  @Override
  public String wholeMicros(Column column) {
    return DuckdbDialect.hasNanoseconds(column)
        ? "case when epoch_ns(%s) %% 1000 = 0 then %s end"
            .formatted(dialect.zoneless(column), micros(column))
        : micros(column);
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return Optional.of(asText(dialect.zoneless(column)));
  }

  @Override
  public String asText(String expression) {
    return DuckdbDialect.text(expression);
  }

  @Override
  public Optional<String> join(String text) {
    return Optional.of("string_agg(" + text + ", ',')");
  }

  @Override
  public String xorHalves(String first, String second) {
    return "(xor(%1$s, %1$s >> 32) & 4294967295)".formatted("xor(" + first + ", " + second + ")");
  }

  /** By bytes, since a substring is found by counting characters. */
  @Override
  public String flagged(String flags, String index) {
    return "get_bit('" + flags + "'::bit, cast(" + index + " as integer)) = 1";
  }

  /** The longest numbers are summed by their digits, as integers of any length. */
  @Override
  public List<Term> sum(Column column) {
    if (!column.type().endsWith("hugeint")
        && column.decimal().filter(it -> it.precision() > SUMMED_DIGITS).isEmpty()) {
      return HashDialect.super.sum(column);
    }
    return List.of(
        new Term(
            "sum(replace(" + asText(finite(column)) + ", '.', '')::bignum)",
            BigDecimal.ONE.movePointLeft(column.decimal().map(Column.Decimal::scale).orElse(0))));
  }
}
