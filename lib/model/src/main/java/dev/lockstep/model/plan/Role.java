package dev.lockstep.model.plan;

/** A column's part in a row's digest. Columns are hashed in this order. */
public enum Role {
  KEY,
  EXACT,
  /**
   * Hashed apart from the rest, and sent with the digest, to be judged by a tolerance or an
   * accepted cause.
   */
  TOLERANT
}
