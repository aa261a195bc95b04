package dev.lockstep.system.bench;

import java.util.Arrays;

/** Seconds of waiting, and of the databases' CPU. */
record Cost(double wall, double cpu) {
  static double percentile(double[] values, int percent) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted[(sorted.length * percent + 99) / 100 - 1];
  }
}
