package dev.lockstep.model.value;

import dev.lockstep.model.Problem;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How far apart two numbers may be: a fixed amount, or a share of the source's value. */
public record Tolerance(BigDecimal amount, boolean relative) {
  public static final Tolerance DOUBLE_NOISE = new Tolerance(new BigDecimal("1e-9"), true);
  public static final Tolerance SINGLE_NOISE = new Tolerance(new BigDecimal("1e-6"), true);

  /** Whether it accepts all that the other does. */
  public boolean covers(Tolerance other) {
    return relative == other.relative && amount.compareTo(other.amount) >= 0;
  }

  public boolean onlyNoise() {
    return equals(DOUBLE_NOISE) || equals(SINGLE_NOISE);
  }

  /** Reads {@code 0.01} or {@code 5%}. */
  public static Tolerance parse(String text) {
    Matcher parts =
        Pattern.compile("\\s*((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\s*(%?)\\s*")
            .matcher(text);
    if (!parts.matches()) {
      throw new Problem("'" + text + "' is not a tolerance: write it like 0.01 or 5%");
    }
    var amount = new BigDecimal(parts.group(1));
    return parts.group(2).isEmpty()
        ? new Tolerance(amount, false)
        : new Tolerance(amount.movePointLeft(2), true);
  }

  /** NULL, NaN and the infinities are near nothing but themselves. */
  public boolean accepts(Value source, Value target) {
    if (source.equals(target)) {
      return true;
    }
    BigDecimal a = written(source);
    BigDecimal b = written(target);
    return (a != null && b != null) ? accepts(a, b, a.abs(), 1) : Veiled.near(source, target, this);
  }

  /** Whether two sums of so many values can be this far apart; the magnitude sums their sizes. */
  public boolean accepts(BigDecimal source, BigDecimal target, BigDecimal magnitude, long values) {
    return source
            .subtract(target)
            .abs()
            .compareTo(amount.multiply(relative ? magnitude : BigDecimal.valueOf(values)))
        <= 0;
  }

  public String text() {
    return relative ? Numbers.show(amount.movePointRight(2)) + "%" : Numbers.show(amount);
  }

  /** A float as it is written, so that 1.01 is within 0.01 of 1. */
  public static @Nullable BigDecimal written(Value value) {
    return value instanceof Value.Real real && Double.isFinite(real.number())
        ? Numbers.shortest(real.number())
        : value.finite();
  }
}
