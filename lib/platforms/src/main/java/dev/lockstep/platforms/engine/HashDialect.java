package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The SQL with which an engine hashes and totals rows itself. Every expression is NULL for a NULL
 * column, and text is in UTF-8 whatever the column's charset.
 */
public interface HashDialect {
  /** An aggregate, whose value counts so many times towards a sum. */
  record Term(String aggregate, BigDecimal factor) {}

  /**
   * An engine's hash of stored values.
   *
   * @param probe a query for one text, which is the same on two servers only if their hashes are
   * @param hasher for a platform's zone
   */
  record Native(Hash hash, String probe, Function<ZoneId, SqlHasher> hasher) {}

  /** How the engine spells names. */
  Dialect dialect();

  /** The MD5 of a text, in lower-case hex. */
  String md5Hex(String text);

  /** The signed 64-bit integer that 16 hex digits spell. */
  String bigint(String hex);

  /** The first half of a text's MD5, as a signed 64-bit integer. */
  default String md5(String text) {
    return bigint("substr(" + md5Hex(text) + ", 1, 16)");
  }

  /** Likewise, of a text that is never NULL. */
  default String md5OfRow(String text) {
    return md5(text);
  }

  /** Whether a column's type is one that it sets out to hash. */
  default boolean hashes(Column column) {
    return true;
  }

  /**
   * The MD5 of a text column's value without padding, in lower-case hex, as written in UTF-8 or
   * GB18030. For a column with a charset, that is its own bytes. An engine that cannot write the
   * charset may give any expression, since it then fails its trial.
   */
  default String md5Hex(Column column, String charset) {
    return md5Hex(text(column));
  }

  /** What it sets out to do. A self-test may still take some away. */
  default Set<Feature> features() {
    Set<Feature> features = EnumSet.allOf(Feature.class);
    if (spelledTimes().isEmpty()) {
      features.remove(Feature.TIME_IN_TEXT);
    }
    return features;
  }

  /** Whether any texts can be joined into one of any length. If not, each is hashed by itself. */
  default boolean joinsAnyText() {
    return true;
  }

  /** What a DBA can do if there is no MD5. */
  default String md5Advice() {
    return "allow the login to call md5()";
  }

  /** What a DBA can do if a type's values are not hashed rightly. */
  default Optional<String> advice(Column column) {
    return Optional.empty();
  }

  /** A text column without its padding, as a column of text that the three functions below take. */
  default Column words(Column column) {
    return column.as("text", Family.TEXT).withSql(text(column));
  }

  /** Likewise, as a column that {@link Dialect#select} reads as the same text. */
  default Column readable(Column column) {
    return words(column);
  }

  /** How many characters such a column's expression has. */
  default String characters(String readable) {
    return "length(" + readable + ")";
  }

  /** Without the blanks at both ends. Other white space stays. */
  default String trim(String text) {
    return "trim(" + text + ")";
  }

  /** With each code point in its simple lower case, as {@link Character#toLowerCase} has it. */
  default String lower(String text) {
    return "lower(" + text + ")";
  }

  /** By its length, since some engines take blanks to equal nothing. */
  default String emptyAsNull(String text) {
    return "case when " + byteLength(text) + " > 0 then " + text + " end";
  }

  /** An exact number rounded half away from zero; empty if it has no more places than that. */
  default Optional<Column> rounded(Column column, int scale) {
    return column
        .decimal()
        .filter(digits -> digits.scale() > scale)
        .map(digits ->
            new Column.Decimal(digits.precision() - digits.scale() + 1 + scale, scale).type())
        .map(type ->
            column
                .as(type, Family.EXACT)
                .withSql(
                    "cast(round("
                        + dialect().operand(column)
                        + ", "
                        + scale
                        + ") as "
                        + type
                        + ")"));
  }

  /** The remainder, with the sign of the number. */
  default String mod(String number, long divisor) {
    return "(" + number + " % " + divisor + ")";
  }

  /** A whole number of any numeric type, as a 64-bit integer. */
  default String integer(String number) {
    return "cast(" + number + " as bigint)";
  }

  default Optional<Native> nativeHash() {
    return Optional.empty();
  }

  /** Prepares a session for a query that groups by bucket. */
  default void prepare(Session session) throws SQLException {}

  /** A text column's value without padding, in a form that compares by its bytes. */
  String text(Column column);

  /** Whether a text column's value is exactly this, whatever its collation. */
  default String is(Column column, String word) {
    return text(column) + " = " + dialect().string(word);
  }

  String byteLength(String text);

  default String binaryLength(String binary) {
    return "length(" + binary + ")";
  }

  /** A binary column in lower-case hex. */
  String hex(Column column);

  /** An exact number as text, with no zeros at the end of its fraction. */
  String digits(Column column);

  /** A float column's bits as a double, in a signed integer. It is never asked about zero. */
  String bits(Column column);

  /**
   * The bits of a finite double, where no function gives them. To scale by a power of two is exact.
   * 2^52 is written as two factors, since not every engine takes a literal of 16 digits as it is.
   */
  default String bitsByArithmetic(String value) {
    String size = "abs(" + value + ")";
    String near = "least(1023, round(ln(" + size + ") / ln(2e0)))";
    String exponent =
        "greatest(-1022, %1$s - case when power(2e0, %1$s) > %2$s then 1 else 0 end)"
            .formatted(near, size);
    return "(%s * 67108864 * 67108864 + %s + case when %s < 0 then %s - 1 else 0 end)"
        .formatted(
            integer(exponent + " + 1022"),
            integer(size + " / power(2e0, " + exponent + ") * 67108864e0 * 67108864e0"),
            value,
            integer("-9223372036854775807"));
  }

  /** A number column, or NULL where it holds NaN or an infinity. */
  String finite(Column column);

  /** Microseconds since 1970, or since midnight; NULL where the column holds no time. */
  String micros(Column column);

  /**
   * Likewise, as it is compared: in the platform's fixed zone if it must be, and cut to its
   * precision.
   */
  default String micros(Scan.Field field, ZoneId zone) {
    long tick = field.loose().tick();
    boolean spelled = field.column().holdsText();
    String micros =
        spelled
            ? spelledTimes().orElseThrow().micros(text(field.column()), tick > 0)
            : tick == 0 ? wholeMicros(field.column()) : micros(field.column());
    if (field.kind() == Kind.INSTANT
        && field.column().family() != Family.INSTANT
        && !zone.equals(ZoneOffset.UTC)) {
      micros =
          "("
              + micros
              + " - ("
              + (long) ((ZoneOffset) zone).getTotalSeconds() * Times.MICROS_A_SECOND
              + "))";
    }
    return tick <= 1
        ? micros
        : "(" + micros + " - " + mod("(" + mod(micros, tick) + " + " + tick + ")", tick) + ")";
  }

  /** As {@link #micros}, but NULL for a time with finer digits, which that drops. */
  default String wholeMicros(Column column) {
    return micros(column);
  }

  /** The text of what a column holds in place of a time, if the engine has such values. */
  default Optional<String> oddTime(Column column) {
    return Optional.empty();
  }

  /** Likewise for any column that is compared as a time. */
  default Optional<String> odd(Column column) {
    return column.holdsText()
        ? spelledTimes().map(times -> times.odd(text(column)))
        : oddTime(column);
  }

  /** Empty if it cannot read times from text. */
  default Optional<SpelledTimes> spelledTimes() {
    return Optional.empty();
  }

  /** The sum of a column's seconds, each rounded down from these {@link #micros}. */
  default Term sumOfSeconds(Column column, String micros) {
    return new Term(sumOfIntegers("floor(" + micros + " * 0.000001)"), BigDecimal.ONE);
  }

  /** A query for each slice in which a key repeats, with how many rows have an earlier one's. */
  default String repeats(String slice, String key, String from) {
    return "select s, sum(n - 1) from (select %1$s as s, %4$s as n%3$s group by %1$s, %2$s having %4$s > 1) repeated group by s"
        .formatted(slice, key, from, count("*"));
  }

  /**
   * The aggregate that counts the set bits in the sum of 2 to the power of each 64-bit integer's
   * lowest five bits. It falls short of the number of rows if two have the same, as they then
   * carry.
   */
  default Optional<String> distinctLowBits(String integer) {
    return Optional.empty();
  }

  /** A number or a time as text. */
  String asText(String expression);

  /** NULL if any of them is. */
  default String concat(List<String> texts) {
    return Dialect.balanced("||", texts);
  }

  /** The aggregate that joins texts with commas, with which many buckets travel as one row. */
  default Optional<String> join(String text) {
    return Optional.empty();
  }

  /** At most 2 to this power is the length of the string in {@link #flagged}. */
  default int flagBits() {
    return 18;
  }

  /** The top bits of a hash, as an unsigned number. */
  default String topBits(String hash, int bits) {
    return "((" + hash + " >> " + (Long.SIZE - bits) + ") & " + ((1L << bits) - 1) + ")";
  }

  /** The XOR of the four 32-bit halves of two hashes. */
  String xorHalves(String first, String second);

  /** Whether a string of the digits 0 and 1 has a 1 at this index, counted from 0. */
  default String flagged(String flags, String index) {
    return "substr('" + flags + "', cast(" + index + " as integer) + 1, 1) = '1'";
  }

  /** How many values are not NULL, in 64 bits. */
  default String count(String value) {
    return "count(" + value + ")";
  }

  /** The exact sum of 64-bit integers. */
  default String sumOfIntegers(String value) {
    return "sum(" + value + ")";
  }

  /** Likewise, but NULL if the engine has failed to compute one of the hashes. */
  default String sumOfRowHashes(String hash) {
    return sumOfIntegers(hash);
  }

  /** The exact sum of the {@link #finite} values of a column of exact numbers. */
  default List<Term> sum(Column column) {
    return List.of(new Term("sum(" + finite(column) + ")", BigDecimal.ONE));
  }

  /** Likewise where a sum has 38 digits. The top ones of a long decimal are exact in a double. */
  default List<Term> sumWithin38Digits(Column column) {
    int forRows = 10;
    String value = finite(column);
    Column.Decimal decimal =
        column.decimal().filter(it -> it.precision() > 38 - forRows).orElse(null);
    if (decimal == null) {
      return List.of(new Term("sum(" + value + ")", BigDecimal.ONE));
    }
    int power = decimal.precision() - decimal.scale() - forRows;
    BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(power);
    String low = "(" + value + " % cast('" + unit.toPlainString() + "' as " + column.type() + "))";
    return List.of(
        new Term("sum(" + low + ")", BigDecimal.ONE),
        new Term(
            sumOfIntegers(
                integer("round(cast(" + value + " - " + low + " as double) / 1e" + power + ")")),
            unit));
  }

  /** Whether a query takes a second or so to start. */
  default boolean startsSlowly() {
    return false;
  }

  /** Whether small tables are measured many in one query. */
  default boolean sharesQueries() {
    return startsSlowly();
  }

  /** What to end a subquery with, so that an expression that is used twice is computed once. */
  default String fence() {
    return "";
  }
}
