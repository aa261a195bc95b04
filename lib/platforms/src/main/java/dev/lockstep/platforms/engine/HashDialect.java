package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * The SQL with which an engine hashes and totals rows itself. Every expression is NULL for a NULL
 * column, and text is in UTF-8 whatever the column's charset.
 */
public interface HashDialect {
  /** An aggregate, whose value counts so many times towards a sum. */
  record Term(String aggregate, BigDecimal factor) {}

  /** The hashes of text that the engine may have; a probe shows which it has. */
  List<Hash> textHashes();

  /** A signed 64-bit integer. */
  String hash(Hash hash, String text);

  /** The second half of a text's MD5, likewise. */
  String md5Rest(String text);

  /** The engine's hash of stored values, if it has one. */
  default Optional<SqlHasher> nativeHasher() {
    return Optional.empty();
  }

  /** A query for one text, which is the same on two servers only if their native hashes are. */
  default Optional<String> nativeProbe() {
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

  /** The text of what a column holds in place of a time, if the engine has such values. */
  default Optional<String> oddTime(Column column) {
    return Optional.empty();
  }

  /** Rounded down. */
  default String seconds(String micros) {
    return "floor(" + micros + " * 0.000001)";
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
