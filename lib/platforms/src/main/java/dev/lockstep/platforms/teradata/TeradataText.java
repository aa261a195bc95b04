package dev.lockstep.platforms.teradata;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A text column in SQL. In its own mode, Teradata cuts text short without a word wherever it does
 * not fit: in a cast, in a function's argument, on its way to the client. So each is guarded.
 */
record TeradataText(Column column) {
  /** The longest UNICODE text, in characters. */
  static final int LONGEST = 32_000;

  static final String LATIN_NUL = "_latin'00'xc";
  static final String UNICODE_NUL = "_unicode'0000'xc";

  /** A field of an answer has at most 64,000 bytes, and a character takes up to three. */
  private static final int LONGEST_SENT = 21_333;

  /** Hex doubles a text, and each LATIN digit is allowed two bytes. */
  private static final int LONGEST_SENT_IN_HEX = 16_000;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  static String latinLiteral(byte[] bytes) {
    return hexLiteral("_latin'%s'xc", HEX.formatHex(bytes));
  }

  /** One with no digits might not parse. */
  static String hexLiteral(String form, String hex) {
    return hex.isEmpty() ? "substr(" + form.formatted("20") + ", 2)" : form.formatted(hex);
  }

  /**
   * The value, unless the condition holds; then the query fails. SQL has no other way to raise an
   * error than to do the impossible.
   *
   * @param length a number that depends on the row, so that the parser does not try it at once
   */
  static String unless(String condition, String length, String value) {
    return "case when %s then cast(sqrt(-1 - %s) as varchar(1)) else %s end"
        .formatted(condition, length, value);
  }

  /** Whether a query may have failed in {@link #unless}. */
  static boolean refused(SQLException failure) {
    return Names.fold(String.valueOf(failure.getMessage())).contains("sqrt");
  }

  /** Without padding, in the character set in which it is stored. */
  String stored() {
    String name = new TeradataDialect().operand(column);
    return column.family() == Family.CHAR ? "trim(trailing from " + name + ")" : name;
  }

  /** Its own bytes if it has a charset, and otherwise UNICODE. */
  String value() {
    return column.charset() != null ? stored() : whole(LONGEST);
  }

  /**
   * As it is sent: with a charset, in hex. Other LATIN text is translated first, since it would be
   * allowed only two bytes a character, and the euro sign has three.
   */
  String toSend() {
    if (column.charset() != null) {
      int limit = (int) Math.min(TeradataTypes.length(column), LONGEST_SENT_IN_HEX);
      return guarded(limit, List.of(), hex(stored(), limit, TeradataTypes.LATIN));
    }
    return TeradataTypes.isLob(column) ? translated(stored()) : whole(LONGEST_SENT);
  }

  /** Its {@link #value}, cut to a length that the caller has {@link #guarded}. */
  String within(int limit) {
    return translated(
        TeradataTypes.length(column) <= limit ? stored() : cut(stored(), limit, storedSet()));
  }

  /**
   * An expression that fails if the text is longer than the limit, or meets any of the conditions.
   */
  String guarded(int limit, List<String> conditions, String expression) {
    String length = "char_length(" + stored() + ")";
    return unless(
        Stream.concat(Stream.of(length + " > " + limit), conditions.stream())
            .collect(joining(" or ")),
        length,
        expression);
  }

  /** Functions written in C take this character for the end of their text. */
  String holdsNul() {
    return "position(%s in %s) > 0"
        .formatted(TeradataTypes.isLatin(column) ? LATIN_NUL : UNICODE_NUL, stored());
  }

  /** Whether it has a surrogate or a private character among so many. */
  String holdsRareCharacter(int limit) {
    return "regexp_instr("
        + hex(stored(), limit, TeradataTypes.UNICODE)
        + ", '^(....)*(D[89A-F]|E|F[0-8])') > 0";
  }

  /** In hex, since a comparison of texts ignores trailing blanks, and perhaps case. */
  String is(String word) {
    boolean raw = column.charset() != null;
    byte[] bytes =
        word.getBytes(raw ? Charset.forName(column.encoding()) : StandardCharsets.UTF_16BE);
    int oneMore = (raw ? bytes.length : word.length()) + 1;
    return hex(value(), oneMore, raw ? TeradataTypes.LATIN : TeradataTypes.UNICODE)
        + " = '"
        + HEX.formatHex(bytes)
        + "'";
  }

  /** The stored bytes of the first characters: one each in LATIN, and two in UNICODE. */
  static String hex(String text, int length, String characterSet) {
    return "char2hexint(" + cut(text, length, characterSet) + ")";
  }

  private String whole(int limit) {
    return TeradataTypes.length(column) <= limit
        ? within(limit)
        : guarded(limit, List.of(), within(limit));
  }

  private String translated(String text) {
    return TeradataTypes.isLatin(column) && column.charset() == null
        ? "translate(" + text + " using latin_to_unicode)"
        : text;
  }

  private String storedSet() {
    return TeradataTypes.isLatin(column) ? TeradataTypes.LATIN : TeradataTypes.UNICODE;
  }

  /** In ANSI mode, a cast that cuts is an error. */
  private static String cut(String text, int length, String characterSet) {
    return "cast(substr(%1$s, 1, %2$s) as varchar(%2$s)%3$s)".formatted(text, length, characterSet);
  }
}
