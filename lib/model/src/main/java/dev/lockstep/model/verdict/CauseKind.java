package dev.lockstep.model.verdict;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.model.Names;

/** The patterns that a difference can have. */
public enum CauseKind {
  TIME_SHIFT,
  TIME_PRECISION,
  ROUNDING,
  SCALE,
  SIGN,
  TRUNCATION,
  PADDING,
  CASE,
  NULL_VS_EMPTY,
  NULL_DEFAULT,
  NULLED,
  ENCODING,
  VALUE_MAPPING,
  SWAPPED_COLUMNS,
  DUPLICATES,
  MISSING_RANGE,
  MISSING_GROUP,
  DATA_CHANGED;

  @JsonValue
  public String label() {
    return Names.fold(name()).replace('_', '-');
  }

  /** Whether one cell's two values can show it. */
  public boolean inOneCell() {
    return compareTo(VALUE_MAPPING) <= 0;
  }
}
