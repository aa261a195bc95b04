package dev.lockstep.model.config;

import dev.lockstep.model.Both;

/**
 * One entry that stands for a check of each pair of tables that its rule matches.
 *
 * @param like has the settings of those checks
 */
public record CheckPattern(Check like, NameRule rule) {
  /** Between the pattern's name and a stem, in the name of a check. */
  public static final char SEPARATOR = '/';

  public Check check(String stem) {
    return new Check(
        like.name() + SEPARATOR + stem,
        Both.of(side ->
            new Check.TableRef(like.tables().get(side).platform(), rule.table(side, stem).text())),
        like.rules(),
        like.terms(),
        true);
  }
}
