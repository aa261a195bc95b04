package dev.lockstep.model.plan;

import dev.lockstep.model.Names;

/** What a platform's SQL may be unable to do exactly as Java does. */
public enum Feature {
  /** To trim text, and keep what becomes empty apart from NULL. */
  TRIM,
  /** To take empty text for NULL, trimmed or not. */
  EMPTY_IS_NULL,
  IGNORE_CASE,
  SCALE,
  PRECISION,
  /** To read the date or the zoneless timestamp that a text spells. */
  TIME_IN_TEXT,
  /** To hash text in that charset. */
  GB18030;

  public String label() {
    return this == GB18030 ? name() : Names.fold(name());
  }
}
