package dev.lockstep.compare.cause;

import java.util.stream.IntStream;

/** How unlikely a pattern is among rows that were damaged at random, in bits. */
final class Chance {
  /** A cause is named if chance would show it less than once in about 4,000 tries. */
  static final double CONVINCING = 12;

  private Chance() {}

  static double bits(double ways) {
    return Math.log(Math.max(1, ways)) / Math.log(2);
  }

  /** Of the ways to choose some of all. */
  static double choices(int some, int all) {
    return IntStream.range(0, Math.min(some, all - some))
        .mapToDouble(i -> bits((double) (all - i) / (i + 1)))
        .sum();
  }

  /**
   * That so many rows with some trait are all among those that were hit, and none among the others.
   */
  static double apart(int withTrait, int hit, int others) {
    return IntStream.range(0, withTrait)
        .mapToDouble(i -> bits((double) (hit + others - i) / (hit - i)))
        .sum();
  }
}
