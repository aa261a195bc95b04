package dev.lockstep.model.value;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A masked float, as a token that shows whether another is within the noise of it, and nothing of
 * its size.
 *
 * <p>The number's logarithm falls in one cell of each of two staggered grids, and two near numbers
 * share at least one. Each cell stands in the token as its secret hash, with the number's place in
 * the cell added to it. The cells come first, so most near tokens sort together.
 */
public final class Veiled {
  /** The noise, in units of the logarithm. */
  private static final int NOISE = 1 << 12;

  private static final int CELL = 4 * NOISE;

  /** Rounding may move each of the two logarithms by a unit. */
  private static final int NEAR = NOISE - 2;

  private static final String OPENING = "[masked ";
  private static final int HEX_DIGITS = 16;
  private static final int LENGTH = OPENING.length() + 3 * HEX_DIGITS + 2;

  private Veiled() {}

  /**
   * What stands before a value's own hash in its token. It is empty for a value that is near no
   * other.
   *
   * @param secretHash of a cell's name
   */
  public static String cells(Value value, Tolerance noise, ToLongFunction<String> secretHash) {
    BigDecimal written = Tolerance.written(value);
    double number = written == null ? 0 : written.doubleValue();
    if (number == 0 || !Double.isFinite(number)) {
      return "";
    }
    long log = Math.round(StrictMath.log(Math.abs(number)) / noise.amount().doubleValue() * NOISE);
    var cells = new StringBuilder();
    for (int grid = 0; grid < 2; grid++) {
      long place = log + (long) grid * CELL / 2;
      long hash =
          secretHash.applyAsLong(grid + (number < 0 ? "-" : "+") + Math.floorDiv(place, CELL));
      // With that bit clear, no carry reaches the upper half.
      cells.append(HexFormat.of().toHexDigits((hash & ~(1L << 31)) + Math.floorMod(place, CELL)));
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

  static boolean near(Value source, Value target) {
    long[] a = places(source);
    long[] b = places(target);
    return IntStream.range(0, Math.min(a.length, b.length))
        .anyMatch(i -> a[i] - b[i] >= -NEAR && a[i] - b[i] <= NEAR);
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
