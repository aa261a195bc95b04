package dev.lockstep.platforms.jdbc;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a server shows of its SQL when it is asked.
 *
 * @param quote stands round a name; empty if nothing can
 * @param oneRow the FROM clause of a select of literals; null if none was found
 * @param escapes whether a backslash in a literal must be doubled. If that is not known it is
 *     doubled, which may miss a row but cannot end the literal.
 */
record Syntax(String quote, @Nullable String oneRow, boolean escapes) {
  static final Syntax STANDARD = new Syntax("\"", "", false);

  private static final List<String> ONE_ROW =
      List.of(
          "",
          " from dual",
          " from sysibm.sysdummy1",
          " from rdb$database",
          " from (values (0)) one_row");

  /** The session must have no transaction, which a refused query could spoil. */
  static Syntax of(Session session) throws SQLException {
    String quote =
        requireNonNullElse(session.connection().getMetaData().getIdentifierQuoteString(), "")
            .strip();
    for (String from : ONE_ROW) {
      Optional<String> backslashes = ask(session, "select '\\\\'" + from);
      if (backslashes.isPresent()) {
        return new Syntax(quote, from, backslashes.get().strip().length() == 1);
      }
    }
    return new Syntax(quote, null, true);
  }

  /**
   * The types whose literals the server takes; none, if not the first. That it spells a type in
   * another way says nothing of how that type is read.
   */
  List<Known> writable(Session session, List<Known> types) throws SQLException {
    List<Known> writable = new ArrayList<>();
    for (Known type : types) {
      String literals = type.values().stream().map(type.literal()).collect(joining(", "));
      if (oneRow != null && ask(session, "select 1, " + literals + oneRow).isPresent()) {
        writable.add(type);
      } else if (writable.isEmpty()) {
        break;
      }
    }
    return writable;
  }

  private static Optional<String> ask(Session session, String query) throws SQLException {
    try {
      return session.first(query);
    } catch (SQLException e) {
      if (session.connection().isClosed()
          || requireNonNullElse(e.getSQLState(), "").startsWith("08")) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
