package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.Optional;

class PostgresHashDialect implements HashDialect {
  private static final long NAN_BITS = Double.doubleToLongBits(Double.NaN);

  private final Dialect dialect;

  PostgresHashDialect(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public String md5Hex(String text) {
    return "md5(convert_to(" + text + ", 'UTF8'))";
  }

  @Override
  public String md5Hex(Column column, String charset) {
    return "md5(convert_to(" + text(column) + ", '" + charset + "'))";
  }

  @Override
  public String bigint(String hex) {
    return "('x' || " + hex + ")::bit(64)::bigint";
  }

  /** The database's own collation may know only ASCII. ICU has rules of its own for two letters. */
  @Override
  public String lower(String text) {
    return "lower(translate(" + text + ", 'İΣ', 'iσ') collate \"und-x-icu\")";
  }

  @Override
  public Optional<Column> rounded(Column column, int scale) {
    return Optional.of(column)
        .filter(it -> PostgresType.sent(it) == PostgresType.NUMERIC)
        .map(it ->
            it.as("numeric", Family.EXACT)
                .withSql("round(" + dialect.select(it) + ", " + scale + ")"));
  }

  @Override
  public Optional<Native> nativeHash() {
    return Optional.of(
        new Native(Hash.POSTGRES, PostgresNativeHasher.PROBE, zone -> new PostgresNativeHasher()));
  }

  /** The planner expects as many buckets as keys, and would sort the table to group it. */
  @Override
  public void prepare(Session session) throws SQLException {
    session.execute("set local enable_sort = off");
  }

  @Override
  public String text(Column column) {
    return "((" + dialect.select(column) + ")::text collate \"C\")";
  }

  @Override
  public String byteLength(String text) {
    return "length(convert_to(" + text + ", 'UTF8'))";
  }

  @Override
  public String hex(Column column) {
    return "encode(" + dialect.select(column) + ", 'hex')";
  }

  /** Adding 0.0 makes sure of a point, at which the trimming stops. */
  @Override
  public String digits(Column column) {
    return PostgresType.sent(column) == PostgresType.NUMERIC
        ? "rtrim(rtrim((" + dialect.select(column) + " + 0.0)::text, '0'), '.')"
        : asText(dialect.operand(column));
  }

  @Override
  public String bits(Column column) {
    String value = dialect.select(column);
    return "case when "
        + value
        + " = 'NaN' then "
        + NAN_BITS
        + " else "
        + bigint("encode(float8send(" + value + "), 'hex')")
        + " end";
  }

  @Override
  public String finite(Column column) {
    String value = dialect.operand(column);
    if (column.family() != Family.EXACT) {
      return "(case when abs(%1$s) < 'Infinity' then %1$s::float8 end)".formatted(value);
    }
    if (!column.baseType().equals("numeric")) {
      return value;
    }
    // Only a numeric with no precision can hold an infinity, and that times zero is NaN.
    return (column.type().equals("numeric")
            ? "(case when %1$s * 0 = 0 then %1$s end)"
            : "nullif(%s, 'NaN')")
        .formatted(value);
  }

  /** By days and the time of day, since an epoch was a double before version 14. */
  @Override
  public String micros(Column column) {
    String value = dialect.select(column);
    String clock = "(date_part('epoch', " + value + "::time) * 1000000)::bigint";
    return column.family() == Family.TIME
        ? clock
        : "(case when isfinite(%1$s) then (%1$s::date - date '1970-01-01') * 86400000000::numeric%2$s end)"
            .formatted(value, column.family() == Family.DATE ? "" : " + " + clock);
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return column.family() == Family.TIME
        ? Optional.empty()
        : Optional.of(asText(dialect.select(column)));
  }

  @Override
  public String asText(String expression) {
    return "(" + expression + ")::text";
  }

  @Override
  public Optional<String> join(String text) {
    return Optional.of("string_agg(" + text + ", ',')");
  }

  @Override
  public String xorHalves(String first, String second) {
    return "((%1$s # (%1$s >> 32)) & 4294967295)".formatted("(" + first + " # " + second + ")");
  }

  @Override
  public String flagged(String flags, String index) {
    return "get_byte('" + flags + "'::bytea, " + index + "::int) = " + (int) '1';
  }

  @Override
  public boolean sharesQueries() {
    return true;
  }

  @Override
  public String fence() {
    return " offset 0";
  }
}
