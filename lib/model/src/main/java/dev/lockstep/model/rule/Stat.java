package dev.lockstep.model.rule;

/** A total of one column that a scan can take. Times count in seconds. */
public enum Stat {
  /** How many values are not NULL. */
  PRESENT,
  /**
   * How many of those are values of their kind, as NaN and a zero date are not. The rest are of
   * these alone.
   */
  REGULAR,
  DISTINCT,
  ZEROS,
  NEGATIVES,
  SUM,
  /** The sum of the floats' sizes, which bounds their sum's rounding. */
  MAGNITUDE,
  MIN,
  MAX,
  /** The sum of the lengths, in characters. */
  LENGTH,
  MIN_LENGTH,
  MAX_LENGTH
}
