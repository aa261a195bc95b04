package dev.lockstep.model.value;

/** The rule by which the values of a pair of columns are compared. */
public enum Kind {
  NUMBER,
  FLOAT,
  TEXT,
  DATE,
  TIMESTAMP,
  INSTANT,
  TIME,
  BINARY,
  JSON;

  /** The kind of a column that is compared with one like it. */
  public static Kind of(Family family) {
    return switch (family) {
      case EXACT -> NUMBER;
      case SINGLE, DOUBLE -> FLOAT;
      case TEXT, CHAR, UUID, OTHER, UNTYPED, UNREADABLE -> TEXT;
      case DATE -> DATE;
      case TIMESTAMP -> TIMESTAMP;
      case INSTANT -> INSTANT;
      case TIME -> TIME;
      case BINARY -> BINARY;
      case JSON -> JSON;
    };
  }

  public boolean numeric() {
    return this == NUMBER || this == FLOAT;
  }

  public boolean temporal() {
    return this == DATE || this == TIMESTAMP || this == INSTANT || this == TIME;
  }
}
