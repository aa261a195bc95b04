package dev.lockstep.platforms.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Dialect;
import java.util.Optional;

/**
 * SQL that every node can run on its own rows. It keeps to what PostgreSQL 9.2 has, and converts
 * text only where it must, since convert_to is not immutable.
 */
class MppHashDialect extends PostgresHashDialect {
  private final Encoding encoding;

  MppHashDialect(Dialect dialect, Encoding encoding) {
    super(dialect);
    this.encoding = encoding;
  }

  /** In another encoding each text is hashed by itself, and what is joined is in ASCII. */
  @Override
  public boolean joinsAnyText() {
    return encoding.stores(UTF_8.name());
  }

  @Override
  public String md5Hex(String text) {
    return "md5(" + text + ")";
  }

  @Override
  public String md5Hex(Column column, String charset) {
    return encoding.stores(charset) ? md5Hex(text(column)) : super.md5Hex(column, charset);
  }

  @Override
  public String byteLength(String text) {
    return joinsAnyText() ? "octet_length(" + text + ")" : super.byteLength(text);
  }

  /** There is no ICU. The self-test shows whether the database's own locale will do. */
  @Override
  public String lower(String text) {
    return "lower(" + text + " collate \"default\")";
  }

  @Override
  public Optional<Native> nativeHash() {
    return Optional.empty();
  }

  /** The node that is asked does not know a table's size. */
  @Override
  public boolean sharesQueries() {
    return false;
  }

  /** An OFFSET could gather the rows on one node. */
  @Override
  public String fence() {
    return "";
  }
}
