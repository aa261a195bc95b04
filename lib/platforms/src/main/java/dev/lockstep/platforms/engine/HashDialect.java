package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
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

  /** The first half of a text's MD5, as a signed 64-bit integer. */
  String md5(String text);

  /** The second half of a text's MD5, likewise. */
  String md5Rest(String text);

  default Optional<Native> nativeHash() {
    return Optional.empty();
  }

  /** Prepares a session for a query that groups by bucket. */
  default void prepare(Session session) throws SQLException {}

  /** A text column's value without padding, in a form that compares by its bytes. */
  String text(Column column);

  String byteLength(String text);

  /** A binary column in lower-case hex. */
  String hex(Column column);

  /** An exact number as text, with no zeros at the end of its fraction. */
  String digits(Column column);

  /** A float column's bits as a double, in a signed integer. It is never asked about zero. */
  String bits(Column column);

  /** A number column, or NULL where it holds NaN or an infinity. */
  String finite(Column column);

  /** Microseconds since 1970, or since midnight; NULL where the column holds no time. */
  String micros(Column column);

  /** Likewise, with a zoneless time that faces a zoned one read in the platform's fixed zone. */
  default String micros(Scan.Field field, ZoneId zone) {
    String micros = micros(field.column());
    return field.kind() != Kind.INSTANT
            || field.column().family() == Family.INSTANT
            || zone.equals(ZoneOffset.UTC)
        ? micros
        : "("
            + micros
            + " - ("
            + (long) ((ZoneOffset) zone).getTotalSeconds() * Times.MICROS_A_SECOND
            + "))";
  }

  /** The text of what a column holds in place of a time, if the engine has such values. */
  default Optional<String> oddTime(Column column) {
    return Optional.empty();
  }

  /** The sum of a column's seconds, each rounded down from these {@link #micros}. */
  default Term sumOfSeconds(Column column, String micros) {
    return new Term(sumOfIntegers("floor(" + micros + " * 0.000001)"), BigDecimal.ONE);
  }

  /** A query for each slice in which a key repeats, with how many rows have an earlier one's. */
  default String repeats(String slice, String key, String from) {
    return "select s, sum(n - 1) from (select %1$s as s, count(*) as n%3$s group by 1, %2$s having count(*) > 1) repeated group by s"
        .formatted(slice, key, from);
  }

  /** A number or a time as text. */
  String asText(String expression);

  String concat(List<String> texts);

  /** The aggregate that joins texts with commas. */
  String join(String text);

  /** The top bits of a hash, as an unsigned number. */
  String topBits(String hash, int bits);

  /** The XOR of the four 32-bit halves of two hashes. */
  String xorHalves(String first, String second);

  /** Whether a string of the digits 0 and 1 has a 1 at this index, counted from 0. */
  String flagged(String flags, String index);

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

  /** What to end a subquery with, so that an expression that is used twice is computed once. */
  default String fence() {
    return "";
  }
}
