package dev.lockstep.platforms.engine;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Reads times from text in SQL, as {@code CellWriter} does in Java. Lakes keep their days as text.
 * No engine's cast will do, since each takes other spellings too, and some let a day run over.
 *
 * @param days gives the days since 1970, of a text that is a valid date
 * @param matches whether a text has a match for one of Java's regular expressions
 */
public record SpelledTimes(
    HashDialect sql, UnaryOperator<String> days, BinaryOperator<String> matches) {
  private static final String LEAP_YEAR =
      "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)";
  private static final String DATE =
      "(?!0000)([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|"
          + LEAP_YEAR
          + "-02-29)";

  /**
   * NULL where the text spells no time. Digits finer than a microsecond must be 0, unless they are
   * cut.
   */
  String micros(String text, boolean cut) {
    String clock =
        "[ T]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]{1,6}"
            + (cut ? "[0-9]*" : "0{0,3}")
            + ")?";
    return "case when "
        + matches.apply(text, "^" + DATE + "(" + clock + ")?\\z")
        + " then "
        + microsOfValid(text)
        + " end";
  }

  private String microsOfValid(String text) {
    return "(%s * 86400000000 + %s * 3600000000 + %s * 60000000 + %s)"
        .formatted(
            days.apply("substr(" + text + ", 1, 10)"),
            digits("substr(" + text + ", 12, 2)", 2),
            digits("substr(" + text + ", 15, 2)", 2),
            digits(
                sql.concat(List.of("substr(" + text + ", 18, 2)", "substr(" + text + ", 21)")), 8));
  }

  /** The text as it enters a row's hash where it spells no time. */
  String odd(String text) {
    Dialect dialect = sql.dialect();
    return "replace(replace(regexp_replace(%s, %s, %s), %s, %s), %s, %s)"
        .formatted(
            text,
            dialect.string("^([0-9]{4}-[0-9]{2}-[0-9]{2}) 00:00:00([.]0+)?$"),
            dialect.string("$1"),
            dialect.string("\\"),
            dialect.string("\\\\"),
            dialect.string(";"),
            dialect.string("\\,"));
  }

  private String digits(String text, int count) {
    return sql.integer("rpad(" + text + ", " + count + ", '0')");
  }
}
