package dev.lockstep.model.value;

import java.math.BigDecimal;

/** The canonical form and spelling of numbers. */
public final class Numbers {
  private Numbers() {}

  /** Without zeros at the end of the fraction, and with no negative scale. */
  public static BigDecimal canonical(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  public static String show(BigDecimal number) {
    return canonical(number).toPlainString();
  }

  public static String show(double number) {
    if (!Double.isFinite(number)) {
      return Double.toString(number);
    }
    BigDecimal shortest = shortest(number).stripTrailingZeros();
    return Math.abs(shortest.precision() - shortest.scale()) > 20
        ? shortest.toString()
        : shortest.toPlainString();
  }

  /** The shortest decimal that reads back as this double. */
  public static BigDecimal shortest(double number) {
    return new BigDecimal(Double.toString(number));
  }

  public static BigDecimal shortestSingle(float number) {
    return new BigDecimal(Float.toString(number));
  }

  /** Whether this double stands for exactly this decimal: by its value, or as it is written. */
  public static boolean denotes(double real, BigDecimal decimal) {
    return Double.isFinite(real)
        && (shortest(real).compareTo(decimal) == 0 || new BigDecimal(real).compareTo(decimal) == 0);
  }
}
