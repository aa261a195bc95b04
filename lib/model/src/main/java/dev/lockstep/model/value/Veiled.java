package dev.lockstep.model.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A masked number, as a token that shows whether another is within a tolerance of it, and nothing
 * of its size.
 *
 * <p>The number, or for a relative tolerance its logarithm, falls in one cell of each of two
 * staggered grids, and two near numbers share at least one. Each cell stands in the token as its
 * secret hash, with the number's place in the cell added to it. The cells come first, so most near
 * tokens sort together.
 */
public final class Veiled {
  /**
   * The units into which a tolerance is cut. Below 0.01%, a logarithm has digits only for the
   * fewer.
   */
  private static final int FINE = 100_000_000;

  private static final int COARSE = 1 << 12;
  private static final double LEAST_FINE = 1e-4;
  private static final int TOLERANCES_A_CELL = 4;

  private static final String OPENING = "[masked ";
  private static final int HEX_DIGITS = 16;
  private static final int LENGTH = OPENING.length() + 3 * HEX_DIGITS + 2;

  private Veiled() {}

  /** Whether tokens can keep a tolerance. */
  public static boolean keep(Tolerance tolerance) {
    return tolerance.relative()
        ? tolerance.covers(Tolerance.DOUBLE_NOISE) && tolerance.amount().doubleValue() < 1
        : tolerance.amount().signum() > 0;
  }

  /**
   * What stands before a value's own hash in its token. It is empty for a value that is near no
   * other.
   *
   * @param secretHash of a cell's name
   */
  public static String cells(Value value, Tolerance tolerance, ToLongFunction<String> secretHash) {
    BigDecimal number = Tolerance.written(value);
    Optional<BigInteger> position = number == null ? Optional.empty() : position(number, tolerance);
    if (number == null || position.isEmpty()) {
      return "";
    }
    BigInteger cell = BigInteger.valueOf((long) TOLERANCES_A_CELL * units(tolerance));
    String sign = tolerance.relative() && number.signum() < 0 ? " -" : " +";
    var cells = new StringBuilder();
    for (int grid = 0; grid < 2; grid++) {
      BigInteger moved = position.get().add(grid == 0 ? BigInteger.ZERO : cell.shiftRight(1));
      BigInteger place = moved.mod(cell);
      long hash =
          secretHash.applyAsLong(tolerance.text() + " " + grid + sign + moved.subtract(place));
      // With that bit clear, no carry reaches the upper half.
      cells.append(HexFormat.of().toHexDigits((hash & ~(1L << 31)) + place.longValue()));
    }
    return cells + " ";
  }

  /** Near values share one of these. */
  public static List<Value> marks(Value value) {
    long[] places = places(value);
    return places.length == 0
        ? List.of(value)
        : LongStream.of(places)
            .<Value>mapToObj(place -> new Value.Decimal(BigDecimal.valueOf(place >> Integer.SIZE)))
            .toList();
  }

  static boolean near(Value source, Value target, Tolerance tolerance) {
    long[] a = places(source);
    long[] b = places(target);
    if (a.length == 0 || b.length == 0) {
      return false;
    }
    int units = units(tolerance);
    // A rounded logarithm may be a unit off. A fine one is forgiven that, so that the edge is
    // within.
    int slack = !tolerance.relative() ? 0 : units == FINE ? 1 : -2;
    long below = (long) units + slack;
    long above =
        slack
            + (tolerance.relative()
                ? Math.round(units * Math.log1p(tolerance.amount().doubleValue()) / span(tolerance))
                : units);
    return IntStream.range(0, a.length)
        .anyMatch(i -> b[i] - a[i] >= -below && b[i] - a[i] <= above);
  }

  private static Optional<BigInteger> position(BigDecimal number, Tolerance tolerance) {
    if (!tolerance.relative()) {
      return Optional.of(
          number
              .multiply(BigDecimal.valueOf(FINE))
              .divide(tolerance.amount(), 0, RoundingMode.FLOOR)
              .toBigInteger());
    }
    return Optional.of(StrictMath.log(Math.abs(number.doubleValue())))
        .filter(Double::isFinite)
        .map(log -> BigInteger.valueOf(Math.round(log / span(tolerance) * units(tolerance))));
  }

  /** How far the logarithm may fall within a relative tolerance. It may rise by a little less. */
  private static double span(Tolerance tolerance) {
    return -StrictMath.log1p(-tolerance.amount().doubleValue());
  }

  private static int units(Tolerance tolerance) {
    return tolerance.relative() && tolerance.amount().doubleValue() < LEAST_FINE ? COARSE : FINE;
  }

  private static long[] places(Value value) {
    String token = value instanceof Value.Text text ? text.text() : "";
    int first = OPENING.length();
    int second = first + HEX_DIGITS;
    int end = second + HEX_DIGITS;
    return token.length() == LENGTH
            && token.startsWith(OPENING)
            && IntStream.range(first, end).allMatch(i -> HexFormat.isHexDigit(token.charAt(i)))
        ? new long[] {
          HexFormat.fromHexDigitsToLong(token, first, second),
          HexFormat.fromHexDigitsToLong(token, second, end)
        }
        : new long[0];
  }
}
