package dev.lockstep.model.rule;

import dev.lockstep.model.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The place of the slice in a user's query. Inside quotes or a comment it is no parameter. */
public final class SliceParameter {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/|(?<!:)(:slice)\\b");

  private SliceParameter() {}

  /** Engines disagree on where these end a text, and a slice must never land inside one. */
  public static String checked(String sql) {
    if (occursIn(sql) && Pattern.compile("\\\\['\"]|\\$\\w*\\$").matcher(sql).find()) {
      throw new Problem(
          "a query with :slice may hold no backslash before a quote, and no dollar quotes");
    }
    if (sql.contains("':slice'")) {
      throw new Problem("write :slice without quotes");
    }
    return sql;
  }

  public static boolean occursIn(String sql) {
    return TOKEN.matcher(sql).results().anyMatch(token -> token.group(1) != null);
  }

  public static String replace(String sql, String literal) {
    return TOKEN
        .matcher(sql)
        .replaceAll(token ->
            Matcher.quoteReplacement(token.group(1) == null ? token.group() : "(" + literal + ")"));
  }
}
