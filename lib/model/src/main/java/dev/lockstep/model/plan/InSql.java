package dev.lockstep.model.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Side;
import dev.lockstep.model.value.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Whether a side's SQL can give a column's values the form in which they are compared. */
public final class InSql {
  private InSql() {}

  /** Completes "its SQL cannot ...". Empty if it can. */
  public static Optional<String> obstacle(Plan.Pair pair, Side side, Description table) {
    Column column = pair.columns().get(side);
    Abilities abilities = table.abilities();
    if (abilities.unhashed().contains(column.type())) {
      return Optional.of("hash " + column.type() + " (see lockstep doctor)");
    }
    if (!converts(column, pair.kind(), table)) {
      return Optional.of(
          "hash " + column.type() + " against " + pair.columns().get(side.other()).type());
    }
    if (column.holdsText() && !encodes(column, pair.encoding(), abilities)) {
      return Optional.of("hash text in " + pair.encoding());
    }
    // The second byte of a Chinese character can be that of a capital letter.
    return pair.loose().features().stream()
        .filter(feature ->
            abilities.lacks().contains(feature)
                || (feature == Feature.SCALE && pair.kind() == Kind.FLOAT)
                || (feature == Feature.IGNORE_CASE && column.charset() != null))
        .map(feature -> "apply " + feature.label() + " to " + column.type())
        .findFirst();
  }

  /** Whether it can hash a text column's values as they are written in a charset. */
  public static boolean encodes(Column column, String charset, Abilities abilities) {
    boolean total = charset.equals(UTF_8.name()) || charset.equals(Column.GB18030);
    return column.charset() != null
        ? total && column.encoding().equals(charset)
        : charset.equals(UTF_8.name()) || (total && !abilities.lacks().contains(Feature.GB18030));
  }

  private static boolean converts(Column column, Kind kind, Description table) {
    Kind own = Kind.of(column.family());
    if (own == kind) {
      return kind != Kind.JSON;
    }
    if (column.holdsText()) {
      return (kind == Kind.DATE || kind == Kind.TIMESTAMP)
          && !table.abilities().lacks().contains(Feature.TIME_IN_TEXT);
    }
    // Engines disagree on a zone's past and on its repeated hours, so only a fixed offset will do.
    return own.temporal()
        && (kind != Kind.INSTANT || ZoneId.of(table.zone()) instanceof ZoneOffset);
  }
}
