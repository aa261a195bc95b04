package dev.lockstep.platforms.teradata;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * Teradata's own HASHROW has 32 bits and takes NULL for 0, so rows are hashed by the site's MD5.
 */
record TeradataHashDialect(TeradataFunctions functions) implements HashDialect {
  private static final Dialect DIALECT = new TeradataDialect();
  private static final String TWO_TO_THE_63 = "9223372036854775808";
  private static final String TWO_TO_THE_64 = "18446744073709551616";

  /** No cell of a row's text is longer than 72 characters, and each is at least two parts of it. */
  private static final int CHARACTERS_A_PART = 36;

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public boolean joinsAnyText() {
    return false;
  }

  /** The functions take no LOBs, and a cast would cut them short. */
  @Override
  public boolean hashes(Column column) {
    return !TeradataTypes.isLob(column);
  }

  @Override
  public String md5Hex(String text) {
    return md5Where(text, text);
  }

  /** A test for NULL would compute the whole text twice. */
  @Override
  public String md5OfRow(String text) {
    return bigint("substr(" + functions.md5().of(text) + ", 1, 16)");
  }

  /** The function sees stored bytes, so any other charset than UTF-8 is out of reach. */
  @Override
  public String md5Hex(Column column, String charset) {
    String name = DIALECT.operand(column);
    if (!column.holdsText()) {
      return md5Where(name, text(column));
    }
    var text = new TeradataText(column);
    boolean raw = column.charset() != null;
    int limit = raw ? TeradataFunctions.MD5_BYTES : TeradataFunctions.UTF8_CHARACTERS;
    return text.guarded(
        limit,
        TeradataTypes.isLatin(column) || functions.encodesAnyCharacter()
            ? List.of(text.holdsNul())
            : List.of(text.holdsNul(), text.holdsRareCharacter(limit)),
        md5Where(name, raw ? text.within(limit) : functions.utf8().of(text.within(limit))));
  }

  /** The function refuses NULL, and most builds of it answer in upper case. */
  private String md5Where(String present, String bytes) {
    return "case when "
        + present
        + " is not null then lower("
        + functions.md5().of(bytes)
        + ") end";
  }

  /**
   * TO_BYTES reads the digits as a positive number. The prefix puts them in UNICODE, as 'base16'
   * is.
   */
  @Override
  public String bigint(String hex) {
    String unsigned =
        "cast(from_bytes(to_bytes('00' || upper("
            + hex
            + "), 'base16'), 'base10') as decimal(38,0))";
    return integer(
        "(%1$s + %2$s) mod %3$s - %2$s".formatted(unsigned, TWO_TO_THE_63, TWO_TO_THE_64));
  }

  @Override
  public String md5Advice() {
    return functions.md5() instanceof TeradataFunctions.Lacking md5
        ? md5.fact() + utf8Advice().map(advice -> "; and for text, " + advice).orElse("")
        : "hash_md5 works, but TO_BYTES, FROM_BYTES or TO_CHAR of TD_SYSFNLIB does not";
  }

  @Override
  public Optional<String> advice(Column column) {
    return utf8Advice().filter(_ -> column.holdsText() && column.charset() == null);
  }

  private Optional<String> utf8Advice() {
    return Optional.of(functions.utf8())
        .filter(TeradataFunctions.Lacking.class::isInstance)
        .map(TeradataFunctions.Udf::fact);
  }

  @Override
  public Column words(Column column) {
    String type =
        "varchar("
            + TeradataTypes.length(column)
            + ")"
            + (column.charset() == null ? TeradataTypes.UNICODE : TeradataTypes.LATIN);
    return column.as(type, Family.TEXT).withSql(text(column));
  }

  /** A NUMBER is rounded as a DECIMAL is, but needs no cast. */
  @Override
  public Optional<Column> rounded(Column column, int scale) {
    if (!column.type().startsWith("number")) {
      return HashDialect.super.rounded(column, scale);
    }
    return Optional.of(
        column
            .as("number", Family.EXACT)
            .withSql("round(" + DIALECT.operand(column) + ", " + scale + ")"));
  }

  @Override
  public String mod(String number, long divisor) {
    return "(" + number + " mod " + divisor + ")";
  }

  @Override
  public String text(Column column) {
    return column.holdsText() ? new TeradataText(column).value() : TeradataTimes.spanAsText(column);
  }

  @Override
  public String is(Column column, String word) {
    return new TeradataText(column).is(word);
  }

  /** Each text stands as its own MD5, so this only tells empty text from the rest. */
  @Override
  public String byteLength(String text) {
    return "octet_length(" + text + ")";
  }

  /**
   * FROM_BYTES prints a signed number, so a byte in front keeps it positive and keeps its zeros.
   */
  @Override
  public String hex(Column column) {
    String name = DIALECT.operand(column);
    String length = "bytes(" + name + ")";
    int limit = TeradataFunctions.MD5_BYTES / 2 - 1;
    String fitted =
        TeradataTypes.length(column) <= limit
            ? name
            : "cast(substr(%1$s, 1, %2$s) as varbyte(%2$s))".formatted(name, limit);
    return TeradataText.unless(
        length + " > " + limit,
        length,
        "lower(substr(from_bytes('10'xb || " + fitted + ", 'base16'), 3))");
  }

  @Override
  public String characters(String readable) {
    return "char_length(" + readable + ")";
  }

  @Override
  public String digits(Column column) {
    return TeradataNumbers.digits(column);
  }

  @Override
  public String bits(Column column) {
    return bitsByArithmetic(DIALECT.operand(column));
  }

  /** Teradata has neither NaN nor infinities. */
  @Override
  public String finite(Column column) {
    return DIALECT.operand(column);
  }

  @Override
  public String micros(Column column) {
    return TeradataTimes.micros(column);
  }

  /**
   * The key's text has hashes in lower case in the place of text, so grouping that ignores case and
   * padding merges no keys. A subquery keeps the site's function out of the GROUP BY.
   */
  @Override
  public String repeats(String slice, String key, String from) {
    return HashDialect.super.repeats(
        "ks", "kt", " from (select " + slice + " as ks, " + key + " as kt" + from + ") keyed");
  }

  @Override
  public String asText(String expression) {
    return TeradataNumbers.asText(expression);
  }

  /** Only a very wide table's text can outgrow the MD5 function, and pays for being measured. */
  @Override
  public String concat(List<String> texts) {
    String joined = Dialect.balanced("||", texts);
    if (texts.size() * CHARACTERS_A_PART < TeradataText.LONGEST) {
      return joined;
    }
    return TeradataText.unless(
        "char_length(" + joined + ") >= " + TeradataText.LONGEST,
        "char_length(" + texts.get(0) + ")",
        joined);
  }

  /** A literal has at most 31,000 bytes. */
  @Override
  public int flagBits() {
    return 13;
  }

  @Override
  public String topBits(String hash, int bits) {
    return lowBits("shiftright(" + hash + ", " + (Long.SIZE - bits) + ")", bits);
  }

  @Override
  public String xorHalves(String first, String second) {
    String both = "bitxor(" + first + ", " + second + ")";
    return lowBits("bitxor(" + both + ", shiftright(" + both + ", 32))", Integer.SIZE);
  }

  private String lowBits(String number, int bits) {
    return "bitand(" + number + ", " + integer(Long.toString((1L << bits) - 1)) + ")";
  }

  /** Without the cast, a count has 32 bits. */
  @Override
  public String count(String value) {
    return integer("count(" + value + ")");
  }

  @Override
  public String sumOfIntegers(String value) {
    return TeradataNumbers.sum(value, 0);
  }

  /** Some builds of the function give NULL for NULL, which a plain sum would pass over. */
  @Override
  public String sumOfRowHashes(String hash) {
    return "case when "
        + count(hash)
        + " = "
        + count("*")
        + " then "
        + sumOfIntegers(hash)
        + " end";
  }

  @Override
  public List<Term> sum(Column column) {
    return TeradataNumbers.sums(column).stream().map(sum -> new Term(sum, BigDecimal.ONE)).toList();
  }
}
