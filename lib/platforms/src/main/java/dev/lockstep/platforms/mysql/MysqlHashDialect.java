package dev.lockstep.platforms.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

final class MysqlHashDialect implements HashDialect {
  private static final Pattern HAS_FRACTION = Pattern.compile("decimal\\(\\d+,[1-9]\\d*\\).*");

  private static final Pattern VERY_LONG = Pattern.compile("decimal\\([56]\\d,.*");
  private static final int LOW_DIGITS = 15;

  /** Above any sum of hashes. */
  private static final String MISSING = "1" + "0".repeat(40);

  private final Dialect dialect = new MysqlDialect();

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public String md5Hex(String text) {
    return "md5(" + text + ")";
  }

  @Override
  public String md5Hex(Column column, String charset) {
    return column.charset() != null || charset.equals(UTF_8.name())
        ? md5Hex(text(column))
        : md5Hex("convert(" + words(column).sql() + " using " + charset + ")");
  }

  @Override
  public String bigint(String hex) {
    return integer("conv(" + hex + ", 16, -10)");
  }

  @Override
  public String integer(String number) {
    return "cast(" + number + " as signed)";
  }

  @Override
  public String md5Advice() {
    return "run INSTALL COMPONENT 'file://component_classic_hashing'";
  }

  @Override
  public Column words(Column column) {
    boolean raw = column.charset() != null;
    String text =
        raw ? dialect.operand(column) : "convert(" + dialect.select(column) + " using utf8mb4)";
    return column
        .as(raw ? column.type() : "text", Family.TEXT)
        .withSql(column.family() == Family.CHAR ? "rtrim(" + text + ")" : text);
  }

  /** The default collations know fewer letters. */
  @Override
  public String lower(String text) {
    return "lower(" + text + " collate utf8mb4_unicode_520_ci)";
  }

  @Override
  public void prepare(Session session) throws SQLException {
    session.execute("set group_concat_max_len = 1000000, max_sort_length = 65536");
  }

  @Override
  public String text(Column column) {
    return "cast(" + words(column).sql() + " as binary)";
  }

  @Override
  public String byteLength(String text) {
    return "length(" + text + ")";
  }

  @Override
  public String characters(String readable) {
    return "char_length(" + readable + ")";
  }

  @Override
  public String hex(Column column) {
    return "lower(hex(" + dialect.select(column) + "))";
  }

  /** Adding 0 drops the padding of a ZEROFILL column. */
  @Override
  public String digits(Column column) {
    String text = asText(dialect.select(column) + " + 0");
    return HAS_FRACTION.matcher(column.type()).matches()
        ? "trim(trailing '.' from trim(trailing '0' from " + text + "))"
        : text;
  }

  @Override
  public String bits(Column column) {
    return bitsByArithmetic(dialect.select(column));
  }

  @Override
  public String finite(Column column) {
    String value = dialect.select(column);
    return value.equals(dialect.quote(column.name())) ? value : "(" + value + ")";
  }

  /** MySQL's year 0 has no leap day, and it gives NULL for a date that does not exist. */
  @Override
  public String micros(Column column) {
    return (column.family() == Family.TIME
            ? "(if(%1$s < 0, -1, 1) * ((hour(%1$s) * 3600 + minute(%1$s) * 60 + second(%1$s)) *"
                + " 1000000 + microsecond(%1$s)))"
            : "(if(day(%1$s) between 1 and day(last_day(%1$s)), timestampdiff(microsecond,"
                + " '1970-01-01', %1$s) - (year(%1$s) = 0 and month(%1$s) < 3) * 86400000000,"
                + " null))")
        .formatted(dialect.select(column));
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return column.family() == Family.TIME
        ? Optional.empty()
        : Optional.of(
            "if(%1$s regexp ' 00:00:00([.]0+)?$', left(%1$s, 10), %1$s)"
                .formatted(asText(dialect.select(column))));
  }

  @Override
  public String asText(String expression) {
    return "cast(" + expression + " as char(100))";
  }

  @Override
  public String concat(List<String> texts) {
    return "concat(" + String.join(", ", texts) + ")";
  }

  @Override
  public Optional<String> join(String text) {
    return Optional.of("group_concat(" + text + ")");
  }

  @Override
  public String topBits(String hash, int bits) {
    return "(" + hash + " >> " + (Long.SIZE - bits) + ")";
  }

  @Override
  public String xorHalves(String first, String second) {
    return "((%1$s ^ (%1$s >> 32)) & 4294967295)".formatted("(" + first + " ^ " + second + ")");
  }

  @Override
  public String flagged(String flags, String index) {
    return "substr(_binary '" + flags + "', " + index + " + 1, 1) = '1'";
  }

  /** A text longer than a packet silently becomes NULL, which a plain sum would pass over. */
  @Override
  public String sumOfRowHashes(String hash) {
    String sum = "sum(coalesce(" + hash + ", " + MISSING + "))";
    return "if(" + sum + " < " + MISSING + " / 2, " + sum + ", null)";
  }

  /** A sum is silently cut to 65 digits, so a very long decimal is summed in two parts. */
  @Override
  public List<Term> sum(Column column) {
    if (!VERY_LONG.matcher(column.type()).matches()) {
      return HashDialect.super.sum(column);
    }
    String value = finite(column);
    String high = "truncate(" + value + ", -" + LOW_DIGITS + ")";
    String digits = asText("abs(" + high + ")");
    return List.of(
        new Term("sum(" + value + " - " + high + ")", BigDecimal.ONE),
        new Term(
            "sum(sign(%1$s) * cast(concat('0', left(%2$s, length(%2$s) - %3$s)) as decimal(65, 0)))"
                .formatted(value, digits, LOW_DIGITS),
            BigDecimal.ONE.scaleByPowerOfTen(LOW_DIGITS)));
  }
}
