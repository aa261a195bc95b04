package dev.lockstep.model.value;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** One value in canonical form: two values of a {@link Kind} are equal when these are. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Value.Null.class),
  @JsonSubTypes.Type(Value.Decimal.class),
  @JsonSubTypes.Type(Value.Real.class),
  @JsonSubTypes.Type(Value.Moment.class),
  @JsonSubTypes.Type(Value.Text.class)
})
public sealed interface Value {

  /** Numbers and times by size, NULL first. */
  Comparator<Value> ORDER = Value::compare;

  /** SQL's NULL. */
  record Null() implements Value {
    public static final Value VALUE = new Null();
  }

  /** An exact number, with no zeros at the end of its fraction. */
  record Decimal(BigDecimal number) implements Value {}

  /** A float, or the NaN or infinity of an exact type. Never negative zero. */
  record Real(double number) implements Value {}

  /** Seconds since 1970, or since midnight for a time of day. */
  record Moment(long second, int micro) implements Value {}

  /** Text, canonical JSON, bytes in hex, or what is no value of its kind, such as a zero date. */
  record Text(String text) implements Value {}

  /** The value as verdicts show it. */
  default @Nullable String show(Kind kind) {
    if (this instanceof Decimal decimal) {
      return decimal.number().toPlainString();
    }
    if (this instanceof Real real) {
      return Numbers.show(real.number());
    }
    if (this instanceof Moment moment) {
      return Times.show(moment, kind);
    }
    return this instanceof Text text ? text.text() : null;
  }

  /** The exact value of a finite number. */
  default @Nullable BigDecimal finite() {
    if (this instanceof Real real && Double.isFinite(real.number())) {
      return new BigDecimal(real.number());
    }
    return this instanceof Decimal decimal ? decimal.number() : null;
  }

  private static int compare(Value a, Value b) {
    if (a instanceof Real x && b instanceof Real y && a.rank() == b.rank()) {
      return Double.compare(x.number(), y.number());
    }
    if (a instanceof Moment x && b instanceof Moment y) {
      return x.second() == y.second()
          ? Integer.compare(x.micro(), y.micro())
          : Long.compare(x.second(), y.second());
    }
    if (a instanceof Text x && b instanceof Text y) {
      return x.text().compareTo(y.text());
    }
    BigDecimal x = a.finite();
    BigDecimal y = b.finite();
    return x != null && y != null ? x.compareTo(y) : Integer.compare(a.rank(), b.rank());
  }

  private int rank() {
    if (this instanceof Real real) {
      return Double.isFinite(real.number()) ? 1 : 2;
    }
    if (this instanceof Decimal) {
      return 1;
    }
    if (this instanceof Moment) {
      return 3;
    }
    return this instanceof Text ? 4 : 0;
  }
}
