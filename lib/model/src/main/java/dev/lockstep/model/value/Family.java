package dev.lockstep.model.value;

/** What a column holds, whatever its engine calls the type. */
public enum Family {
  /** Integers, decimals and booleans. */
  EXACT,
  SINGLE,
  DOUBLE,
  TEXT,
  /** Text whose trailing blanks are padding. */
  CHAR,
  UUID,
  DATE,
  TIMESTAMP,
  /** A timestamp with a zone. */
  INSTANT,
  TIME,
  BINARY,
  /** JSON, arrays, maps and rows. */
  JSON,
  /** Known only by the engine's own text for it. */
  OTHER,
  /** Text in a file, which the plan gives the type of the column that it faces. */
  UNTYPED,
  UNREADABLE
}
