package dev.lockstep.platforms.row;

import dev.lockstep.model.bytes.ByteWriter;

/** Writes a number as SQL prints it, with no object made. */
final class Digits {
  private final byte[] digits = new byte[24];

  /** Counts in negatives, of which a long has one more. */
  void write(long unscaled, int scale, ByteWriter out) {
    int at = digits.length;
    long rest = unscaled < 0 ? unscaled : -unscaled;
    for (int place = 0; rest != 0 || place <= scale; place++) {
      if (place == scale && scale > 0) {
        digits[--at] = '.';
      }
      long higher = rest / 10;
      digits[--at] = (byte) ('0' + higher * 10 - rest);
      rest = higher;
    }
    if (unscaled < 0) {
      digits[--at] = '-';
    }
    out.put(digits, at, digits.length - at);
  }
}
