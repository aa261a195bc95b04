package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A source and a target table, and the rules for comparing them.
 *
 * @param shared whether the rules are those of many tables, so that one about a column that these
 *     lack is passed over
 */
public record Check(String name, Both<TableRef> tables, Rules rules, Terms terms, boolean shared) {

  /** A table as the user names it. */
  public record TableRef(String platform, String table) {
    public String label() {
      return table + " on " + platform;
    }
  }

  /** The form that compares every row, up to a day. It is for planning alone. */
  public Check inFull(@Nullable LocalDate through) {
    return new Check(name, tables, rules.inFull(through), terms, shared);
  }

  /** Changes whenever anything that can change a verdict does. */
  public String version() {
    return Ids.of(
        tables.source().platform(),
        tables.source().table(),
        tables.target().platform(),
        tables.target().table(),
        rules.id());
  }
}
