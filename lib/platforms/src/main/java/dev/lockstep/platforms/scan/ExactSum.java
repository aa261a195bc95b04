package dev.lockstep.platforms.scan;

import java.math.BigDecimal;
import java.math.BigInteger;

/** A sum that loses no digit and does not depend on the order, without an object per term. */
final class ExactSum {
  private static final int LIMB_BITS = 32;
  private static final long LIMB = (1L << LIMB_BITS) - 1;
  private static final int FRACTION_BITS = 52;
  private static final int SMALLEST_EXPONENT = 1074;
  private static final int ADDS_BEFORE_OVERFLOW = 1 << 30;

  private final long[] byScale = new long[19];
  private BigDecimal rest = BigDecimal.ZERO;

  /** Doubles as one long binary number, 32 bits to a limb, with room above for carries. */
  private long[] limbs = {};

  private int adds;

  void add(long unscaled, int scale) {
    long sum = byScale[scale] + unscaled;
    if (((byScale[scale] ^ sum) & (unscaled ^ sum)) < 0) {
      add(BigDecimal.valueOf(byScale[scale], scale));
      sum = unscaled;
    }
    byScale[scale] = sum;
  }

  void add(BigDecimal number) {
    rest = rest.add(number);
  }

  /** The number must be finite. */
  void add(double number) {
    if (limbs.length == 0 || ++adds == ADDS_BEFORE_OVERFLOW) {
      add(limbTotal());
      limbs = new long[67];
      adds = 0;
    }
    long bits = Double.doubleToRawLongBits(number);
    int exponent = (int) (bits >>> FRACTION_BITS) & 0x7FF;
    long digits = (bits & ((1L << FRACTION_BITS) - 1)) | (exponent == 0 ? 0 : 1L << FRACTION_BITS);
    int position = Math.max(exponent, 1) - 1;
    int limb = position / LIMB_BITS;
    int shift = position % LIMB_BITS;
    long sign = bits < 0 ? -1 : 1;
    long upper = digits >>> (LIMB_BITS - shift);
    limbs[limb] += sign * ((digits << shift) & LIMB);
    limbs[limb + 1] += sign * (upper & LIMB);
    limbs[limb + 2] += sign * (upper >>> LIMB_BITS);
  }

  BigDecimal total() {
    BigDecimal total = rest.add(limbTotal());
    for (int scale = 0; scale < byScale.length; scale++) {
      if (byScale[scale] != 0) {
        total = total.add(BigDecimal.valueOf(byScale[scale], scale));
      }
    }
    return total;
  }

  private BigDecimal limbTotal() {
    BigInteger total = BigInteger.ZERO;
    for (int i = limbs.length - 1; i >= 0; i--) {
      total = total.shiftLeft(LIMB_BITS).add(BigInteger.valueOf(limbs[i]));
    }
    if (total.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int zeros = Math.min(total.getLowestSetBit(), SMALLEST_EXPONENT);
    int places = SMALLEST_EXPONENT - zeros;
    // To halve is to multiply by five and move the point.
    return new BigDecimal(
        total.shiftRight(zeros).multiply(BigInteger.valueOf(5).pow(places)), places);
  }
}
