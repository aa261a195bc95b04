package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SpelledTimes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

class PrestoHashDialect implements HashDialect {

  private static final int MAX_ARGUMENTS = 100;

  private final PrestoDialect dialect = new PrestoDialect();

  @Override
  public PrestoDialect dialect() {
    return dialect;
  }

  /** It has no function that writes text in another charset. */
  @Override
  public Set<Feature> features() {
    return EnumSet.complementOf(EnumSet.of(Feature.GB18030));
  }

  @Override
  public Optional<SpelledTimes> spelledTimes() {
    return Optional.of(
        new SpelledTimes(
            this,
            date -> "date_diff('day', date '1970-01-01', cast(" + date + " as date))",
            (text, regex) -> "regexp_like(" + text + ", " + dialect.string(regex) + ")"));
  }

  @Override
  public boolean startsSlowly() {
    return true;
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
    return Optional.of(
        new Native(
            Hash.XXH64,
            PrestoNativeHasher.probe(ticksASecond() * Times.SECONDS_A_DAY),
            zone -> new PrestoNativeHasher(this, zone)));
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
    return column.family() == Family.DATE
        ? "(" + days(column) + " * 86400000000)"
        : "(date_diff('millisecond', "
            + epoch(column)
            + ", "
            + dialect().zoneless(column)
            + ") * 1000)";
  }

  @Override
  public Term sumOfSeconds(Column column, String micros) {
    boolean unshifted = !column.holdsText() && micros.equals(micros(column));
    if (unshifted && column.family() == Family.DATE) {
      return new Term(sumOfInts(days(column)), BigDecimal.valueOf(Times.SECONDS_A_DAY));
    }
    return new Term(
        sumOfIntegers(
            unshifted
                ? seconds(column)
                : "((%1$s - (%1$s %% 1000000 + 1000000) %% 1000000) / 1000000)".formatted(micros)),
        BigDecimal.ONE);
  }

  /** A double will do, since the times are whole milliseconds. */
  String seconds(Column column) {
    return integer(
        "floor("
            + (column.family() == Family.TIME
                ? micros(column) + " / 1e6"
                : "to_unixtime(" + name(column) + ")")
            + ")");
  }

  /** Of a stored timestamp. */
  long ticksASecond() {
    return 1000;
  }

  String highHalf(String value) {
    return "bitwise_arithmetic_shift_right(" + value + ", 32)";
  }

  static String epoch(Column column) {
    return column.family() == Family.TIME ? "time '00:00:00'" : "timestamp '1970-01-01 00:00:00'";
  }

  @Override
  public Optional<String> distinctLowBits(String integer) {
    return Optional.of(
        "bit_count(sum(bitwise_left_shift(bigint '1', cast(bitwise_and(%s, 31) as integer))), 64)"
            .formatted(integer));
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
    long[] words = new long[flags.length() / Long.SIZE + 1];
    for (int i = flags.indexOf('1'); i >= 0; i = flags.indexOf('1', i + 1)) {
      words[i / Long.SIZE] |= 1L << i;
    }
    var bytes = ByteBuffer.allocate(words.length * Long.BYTES);
    bytes.asLongBuffer().put(words);
    return
"""
bitwise_and(from_big_endian_64(substr(from_base64('%1$s'), %2$s / 64 * 8 + 1, 8)), \
bitwise_left_shift(bigint '1', cast(%2$s %% 64 as integer))) <> 0\
"""
        .formatted(Base64.getEncoder().encodeToString(bytes.array()), index);
  }

  /** Its flags are packed. Each row that they spare would travel as JSON. */
  @Override
  public int flagBits() {
    return 20;
  }

  /** In two halves, since a sum of bigints must not overflow, and one of decimals is slow. */
  @Override
  public String sumOfIntegers(String value) {
    return "("
        + wide("sum(" + highHalf(value) + ")")
        + " * 4294967296 + sum(bitwise_and("
        + value
        + ", 4294967295)))";
  }

  @Override
  public List<Term> sum(Column column) {
    String value = finite(column);
    return column.decimal().isPresent()
        ? sumWithin38Digits(column)
        : List.of(
            new Term(
                column.type().equals("bigint") ? sumOfIntegers(value) : sumOfInts(value),
                BigDecimal.ONE));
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

  private static String wide(String integer) {
    return "cast(" + integer + " as decimal(38, 0))";
  }
}
