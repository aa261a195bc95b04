package dev.lockstep.model.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.lockstep.model.value.Family;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column as its platform describes it. The type is in the engine's own words.
 *
 * @param sql the expression that gives its values, if the table does not hold them
 * @param charset of its bytes, if the engine does not know their true one
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"name", "type", "family", "sql", "charset"})
public record Column(
    String name, String type, Family family, @Nullable String sql, @Nullable String charset) {
  public static final String GB18030 = "GB18030";

  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), ?(\\d+)\\).*");
  private static final String AT_ZONE = " at time zone ";
  private static final int DIGITS_IN_A_LONG = 18;

  /** The digits of a decimal type. */
  public record Decimal(int precision, int scale) {
    public String type() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  public Column(String name, String type, Family family) {
    this(name, type, family, null, null);
  }

  /** A type without its length or precision. */
  public static String baseType(String type) {
    int open = type.indexOf('(');
    int close = type.lastIndexOf(')');
    return open < 0 || close < open ? type : type.substring(0, open) + type.substring(close + 1);
  }

  public String baseType() {
    return baseType(type);
  }

  /** Empty unless the type is written as {@code decimal(p,s)}. */
  public Optional<Decimal> decimal() {
    Matcher digits = DECIMAL.matcher(type);
    return digits.matches()
        ? Optional.of(
            new Decimal(Integer.parseInt(digits.group(1)), Integer.parseInt(digits.group(2))))
        : Optional.empty();
  }

  /**
   * The scale, for a standard type of number whose digits all fit in a long, or for Presto's
   * milliseconds.
   */
  public Optional<Integer> scaleInALong() {
    if (family == Family.TIMESTAMP) {
      return Optional.of(3).filter(_ -> type.equals("timestamp"));
    }
    return type.matches("boolean|(tiny|small|big)?int|integer")
        ? Optional.of(0)
        : decimal().filter(it -> it.precision() <= DIGITS_IN_A_LONG).map(Decimal::scale);
  }

  public boolean holdsText() {
    return family == Family.TEXT || family == Family.CHAR;
  }

  /** The charset in which any text can be written, and this column's has the bytes that it has. */
  public String encoding() {
    return charset == null
        ? UTF_8.name()
        : charset.matches("GBK|GB2312|x-mswin-936") ? GB18030 : charset;
  }

  /** A file's column, typed by one that it faces on a platform in this zone. */
  public Column typedBy(Column other, String zone) {
    boolean local =
        (other.family == Family.DATE || other.family == Family.TIMESTAMP)
            && !ZoneId.of(zone).equals(ZoneOffset.UTC);
    return as(other.type + (local ? AT_ZONE + zone : ""), other.family);
  }

  /** The zone into which a file's zoned time is moved, to be a value of this column. */
  public ZoneId zone() {
    int at = type.indexOf(AT_ZONE);
    return at < 0 ? ZoneOffset.UTC : ZoneId.of(type.substring(at + AT_ZONE.length()));
  }

  public Column named(String other) {
    return new Column(other, type, family, sql, charset);
  }

  public Column withSql(@Nullable String expression) {
    return new Column(name, type, family, expression, charset);
  }

  public Column withCharset(@Nullable String other) {
    return new Column(name, type, family, sql, other);
  }

  public Column as(String otherType, Family otherFamily) {
    return new Column(name, otherType, otherFamily, sql, charset);
  }
}
