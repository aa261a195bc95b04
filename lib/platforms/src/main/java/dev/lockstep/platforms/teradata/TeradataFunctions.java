package dev.lockstep.platforms.teradata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Words;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The two functions that a site installs, and where this one has them.
 *
 * @param utf8 turns UNICODE text into LATIN text that holds its UTF-8 bytes
 * @param encodesAnyCharacter whether it does so rightly for surrogates and private characters
 */
record TeradataFunctions(Udf md5, Udf utf8, boolean encodesAnyCharacter) {
  /** The longest argument of hash_md5, in bytes. */
  static final int MD5_BYTES = 32_000;

  /** The result of udf_utf16to8 has at most 16,000 bytes, and a character takes up to three. */
  static final int UTF8_CHARACTERS = 5333;

  static final String RARE_CHARACTERS = "😀\uE000";

  private static final TeradataDialect DIALECT = new TeradataDialect();

  private static final Need MD5 =
      new Need(
          "hash_md5",
          "(VARCHAR(32000) CHARACTER SET LATIN) RETURNS CHAR(32)",
          "version 2.0 of the MD5 Message Digest UDF",
          // Old versions are wrong at 54 bytes, and a shorter parameter would cut rows short.
          name ->
              "upper(%1$s('%2$s') || %1$s('%3$s' || '%3$s'))"
                  .formatted(name, "x".repeat(54), "x".repeat(MD5_BYTES / 2)),
          md5Of("x".repeat(54)) + md5Of("x".repeat(MD5_BYTES)));

  private static final Need UTF8 =
      new Need(
          "udf_utf16to8",
          "(VARCHAR(8000) CHARACTER SET UNICODE) RETURNS VARCHAR(16000) CHARACTER SET LATIN",
          "the Unicode Tool Kit",
          name ->
              inHex(
                  "substr(%s('%s'), %s)"
                      .formatted(name, "中".repeat(UTF8_CHARACTERS), 3 * UTF8_CHARACTERS - 2)),
          hex("中".getBytes(UTF_8)));

  /** Before the first login. */
  static final TeradataFunctions UNKNOWN =
      new TeradataFunctions(MD5.unmet(List.of()), UTF8.unmet(List.of()), false);

  /** A function as the site has it. */
  sealed interface Udf {
    /** A call of it. */
    String of(String argument);

    /** What the doctor says of it. */
    String fact();
  }

  /** It has given the right answer under this name. */
  record Working(String name) implements Udf {
    @Override
    public String of(String argument) {
      return name + "(" + argument + ")";
    }

    @Override
    public String fact() {
      return name + " works";
    }
  }

  /** It is absent or wrong, and the fact says what a DBA can do. */
  record Lacking(String fact) implements Udf {
    /** A faulty function might pass the self-test on short values, and this never does. */
    @Override
    public String of(String argument) {
      return "''";
    }
  }

  /** What must be installed, and a question by which to know it. */
  private record Need(
      String name, String signature, String source, UnaryOperator<String> question, String answer) {
    /** The bare name finds it in the default database or SYSLIB; the dictionary, anywhere else. */
    Udf find(Session session, Predicate<SQLException> passing) throws SQLException {
      if (answers(session, question.apply(name), answer, passing)) {
        return new Working(name);
      }
      List<String> places = new ArrayList<>();
      session.query(
          DIALECT.query(
              "select DatabaseName from DBC.FunctionsV where "
                  + DIALECT.named("FunctionName", name)
                  + " group by 1 order by 1"),
          row -> places.add(DIALECT.quote(row.getString(1).stripTrailing()) + "." + name));
      for (String place : places) {
        if (answers(session, question.apply(place), answer, passing)) {
          return new Working(place);
        }
      }
      return unmet(places);
    }

    Udf unmet(List<String> places) {
      String install =
          "install %s%s from %s (downloads.teradata.com) in SYSLIB"
              .formatted(name, signature, source);
      return new Lacking(
          places.isEmpty()
              ? install + ", and GRANT EXECUTE FUNCTION on it to the login"
              : "%s is refused or gives wrong answers: GRANT EXECUTE FUNCTION on it to the login, or %s"
                  .formatted(Words.list(places), install));
    }
  }

  static TeradataFunctions find(Session session, Predicate<SQLException> passing)
      throws SQLException {
    Udf utf8 = UTF8.find(session, passing);
    return new TeradataFunctions(
        findsNul(session, passing)
            ? MD5.find(session, passing)
            : new Lacking(
                "hash_md5 would stop at a NUL, which POSITION does not find here; allow streaming"),
        utf8,
        answers(
            session,
            inHex(utf8.of(DIALECT.string(RARE_CHARACTERS))),
            hex(RARE_CHARACTERS.getBytes(UTF_8)),
            passing));
  }

  /** No known value can show this, since a NUL fails the query. */
  private static boolean findsNul(Session session, Predicate<SQLException> passing)
      throws SQLException {
    String places =
        "position(%s in _latin'610062'xc) * 10 + position(%2$s in 'ab' || %2$s || 'c')"
            .formatted(TeradataText.LATIN_NUL, TeradataText.UNICODE_NUL);
    return answers(session, places, "23", passing);
  }

  private static boolean answers(
      Session session, String question, String answer, Predicate<SQLException> passing)
      throws SQLException {
    try {
      return session.first("select " + question).map(String::strip).equals(Optional.of(answer));
    } catch (SQLException e) {
      if (passing.test(e)) {
        throw e;
      }
      return false;
    }
  }

  private static String inHex(String latin) {
    return TeradataText.hex(latin, 20, TeradataTypes.LATIN);
  }

  private static String md5Of(String text) {
    return hex(Ids.digest("MD5").digest(text.getBytes(UTF_8)));
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }
}
