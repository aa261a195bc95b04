package dev.lockstep.platforms.file;

import org.apache.commons.lang3.StringUtils;

/** A field that spells no value of its type, or more than one. Its reader adds where it stands. */
final class BadValue extends RuntimeException {
  private static final int LONGEST_SHOWN = 100;

  /** The complaint follows the quoted text. */
  BadValue(String text, String complaint) {
    super("'" + StringUtils.abbreviate(text, LONGEST_SHOWN) + "' " + complaint);
  }

  static BadValue isNo(String what, String text) {
    return new BadValue(
        text, "is no " + what + "; if it stands for NULL, " + FileOptions.advice("null=MARKER"));
  }
}
