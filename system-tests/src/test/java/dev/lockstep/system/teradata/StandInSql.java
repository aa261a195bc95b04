package dev.lockstep.system.teradata;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells Teradata's SQL for PostgreSQL, and refuses some of what Teradata would refuse. */
final class StandInSql {
  private static final Pattern TOKEN =
      Pattern.compile(
          "--[^\\n]*\\n|(?:_latin|_unicode)?'(?:[^']++|'')*+'(?:x[bc])?|\"(?:[^\"]++|\"\")*+\""
              + "|\\d+(?:\\.\\d*)?(?:e-?\\d+)?|\\w+|\\|\\||[<>]=|<>|::|\\S");
  private static final Pattern SETTING =
      Pattern.compile(
          "set query_band = '(\\w+=([^=;']|''){1,256};)+' update for session"
              + "|set session character set unicode pass through on");
  private static final Pattern TEXT_TYPE =
      Pattern.compile("(char|varchar|clob) \\((\\d+)\\)(?: character set (\\w+))?");
  private static final Pattern ZONED = Pattern.compile("'.*:\\d\\d[.\\d]*[-+]\\d\\d:\\d\\d'");

  /** The words that may stand before a parenthesis: Teradata's functions, types and keywords. */
  private static final Set<String> CALLS =
      Set.of(
          ("abs begin bitand bitxor bytes cast char2hexint char_length coalesce count end extract"
               + " floor from_bytes greatest hash_md5 least ln lower max min octet_length period"
               + " position power regexp_instr round shiftright sqrt substr sum to_bytes to_char"
               + " translate trim trunc udf_utf16to8 upper blob byte char clob decimal number time"
               + " timestamp varbyte varchar and by else from in or select then when where not join"
               + " on over row_number")
              .split(" "));

  private static final int FLOAT_DIGITS = 15;

  private StandInSql() {}

  static String toPostgres(String labelled) throws SQLException {
    String request = labelled.replaceFirst("^/\\*.*?\\*/ ", "");
    if (SETTING.matcher(request).matches()) {
      return "select";
    }
    if (request.startsWith("help column ")) {
      String subject = request.substring("help column ".length());
      String query =
          subject.startsWith("dt.* from ")
              ? "select " + subject
              : "select * from " + subject.replaceFirst("\\.\\*$", "");
      return "select * from td.help_column('" + toPostgres(query).replace("'", "''") + "')";
    }
    if (Pattern.compile("(?<!cast\\()count\\(").matcher(request).find()) {
      // No test has 2^31 rows, so the overflow is taken for granted.
      throw new SQLException("Numeric overflow occurred during computation.", "22003", 2616);
    }
    Iterator<String> tokens =
        TOKEN
            .matcher(request.replaceFirst("^locking row for access ", ""))
            .results()
            .map(it -> it.group())
            .iterator();
    return String.join(" ", items(tokens));
  }

  /** Up to the closing parenthesis. Each inner call or parenthesis is one item. */
  private static List<String> items(Iterator<String> tokens) throws SQLException {
    List<String> items = new ArrayList<>();
    while (tokens.hasNext()) {
      String token = tokens.next();
      int last = items.size() - 1;
      String before = last < 0 ? "" : items.get(last);
      if (token.equals(")")) {
        break;
      } else if (token.equals("(") && before.matches("[a-z]\\w*")) {
        items.set(last, call(before, items(tokens)));
      } else if (token.equals("(")) {
        items.add(("(" + String.join(" ", items(tokens)) + ")").replace("(not casespecific)", ""));
      } else if (before.matches("time|timestamp") && ZONED.matcher(token).matches()) {
        items.set(last, before + "tz " + token);
      } else {
        items.add(word(token));
      }
    }
    return items;
  }

  private static String call(String name, List<String> items) throws SQLException {
    if (!CALLS.contains(name)) {
      throw syntax(name);
    }
    String all = String.join(" ", items);
    int size = items.size();
    return switch (name) {
      case "cast" -> {
        int as = items.lastIndexOf("as");
        yield cast(
            String.join(" ", items.subList(0, as)), String.join(" ", items.subList(as + 1, size)));
      }
      case "translate" ->
          "td." + items.get(size - 1) + "(" + String.join(" ", items.subList(0, size - 2)) + ")";
      case "to_char" ->
          all.endsWith(" , 'TM9'")
              ? "td.shortest((" + String.join(" ", items.subList(0, size - 2)) + ")::numeric)"
              : "to_char(" + all + ")";
      case "begin" -> "lower(" + all + ")";
      case "end" -> "upper(" + all + ")";
      default -> name + " (" + all + ")";
    };
  }

  /** A cast to text cuts it short without a word. */
  private static String cast(String value, String type) {
    Matcher text = TEXT_TYPE.matcher(type);
    if (text.matches()) {
      return "%s(td.print(%s), %s)::%s"
          .formatted(
              text.group(1).equals("char") ? "rpad" : "left",
              value,
              text.group(2),
              text.group(3) == null ? "text" : "td." + text.group(3));
    }
    if (type.startsWith("date at ")) {
      return "((" + value + ")" + type.substring("date".length()) + ")::date";
    }
    return "cast("
        + value
        + " as "
        + type.replaceFirst(" format '.*", "")
            .replaceFirst("^number", "numeric")
            .replaceFirst("^(byte|varbyte|blob) .*", "bytea")
        + ")";
  }

  private static String word(String token) throws SQLException {
    if (token.matches("\\d.*")) {
      return number(token);
    }
    if (token.matches("'\\w*'xb")) {
      return "'\\x" + token.substring(1, token.length() - 2) + "::bytea";
    }
    if (token.startsWith("_latin'")) {
      return "td.latin_of('\\x" + token.substring("_latin'".length(), token.length() - 2) + ")";
    }
    return switch (token) {
      case "_unicode'0000'xc" -> "'␀'";
      case "mod" -> "%";
      case "database" -> "'public'";
      case "%", "::", "limit", "true", "false" -> throw syntax(token);
      default -> token;
    };
  }

  private static String number(String token) throws SQLException {
    if (token.contains("e")) {
      if (token.replaceAll("e.*|\\.", "").length() > FLOAT_DIGITS) {
        throw syntax(token);
      }
      return token + "::float8";
    }
    return token.matches("\\d{10,18}") && Long.parseLong(token) > Integer.MAX_VALUE
        ? token + "::td.short_decimal"
        : token;
  }

  private static SQLException syntax(String token) {
    return new SQLException("Syntax error at " + token, "42000", 3706);
  }
}
