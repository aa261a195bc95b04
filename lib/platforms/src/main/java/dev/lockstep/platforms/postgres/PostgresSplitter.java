package dev.lockstep.platforms.postgres;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Splitter;
import java.sql.SQLException;
import java.util.Optional;

/** Cuts an ordinary table into ranges of pages, which PostgreSQL reads alone from version 14. */
final class PostgresSplitter implements Splitter {
  private static final int PAGES_A_PART = 4096;

  /** A grant on single columns does not cover ctid. */
  private static final String PAGES =
      """
      select pg_relation_size(c.oid) / current_setting('block_size')::int
      from pg_catalog.pg_class c join pg_catalog.pg_am m on m.oid = c.relam and m.amname = 'heap'
      where c.oid = to_regclass(%s) and c.relkind = 'r' and not c.relhassubclass
        and has_table_privilege(c.oid, 'select') and current_setting('server_version_num')::int >= 140000\
      """;

  /** The leader is idle while its helpers finish. */
  private static final String BY_PAGES =
      """
      set local enable_tidscan = on; set local enable_seqscan = off;
      set local idle_in_transaction_session_timeout = 0;
      """;

  private final Dialect dialect = new PostgresDialect();

  @Override
  public Optional<Parts> split(Session session, TableName table) throws SQLException {
    String name = dialect.table(table);
    long pages =
        session.first(PAGES.formatted(dialect.string(name))).map(Long::parseLong).orElse(0L);
    if (pages < 2 * PAGES_A_PART) {
      return Optional.empty();
    }
    // This locks the table and its indexes, so no rewrite moves a row to another part.
    String lock = "select from " + name + " limit 0";
    session.execute(BY_PAGES + lock);
    String snapshot = session.first("select pg_export_snapshot()").orElseThrow();
    // A helper queued behind DDL that waits for this scan would hold all three up for ever.
    return Optional.of(
        new Pages(
            (int) (pages / PAGES_A_PART),
            "set transaction snapshot %s; %s set local lock_timeout = 100; %s; set local lock_timeout to default"
                .formatted(dialect.string(snapshot), BY_PAGES, lock)));
  }

  private record Pages(int count, String joining) implements Parts {
    @Override
    public String condition(int part) {
      return "ctid >= " + start(part) + (part + 1 < count ? " and ctid < " + start(part + 1) : "");
    }

    @Override
    public void join(Session session) throws SQLException {
      session.execute(joining);
    }

    private static String start(int part) {
      return "'(" + (long) part * PAGES_A_PART + ",0)'::tid";
    }
  }
}
