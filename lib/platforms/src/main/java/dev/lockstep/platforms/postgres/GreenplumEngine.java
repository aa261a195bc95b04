package dev.lockstep.platforms.postgres;

import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Greenplum 6, which rests on PostgreSQL 9.4; Greenplum 7, on 12; and Cloudberry, on 14 or later.
 */
final class GreenplumEngine extends MppEngine {
  private final String name;

  /** Whether partitions are inheriting tables with a catalog of their own, as in Greenplum 6. */
  private final boolean classic;

  GreenplumEngine(Banner server, int postgresVersion) {
    super(server.encoding());
    name = server.says("Cloudberry") ? "cloudberry" : "greenplum";
    classic = postgresVersion < 10;
  }

  @Override
  public String name() {
    return name;
  }

  /** A partitioned table's key includes what it is partitioned by, and so holds throughout. */
  @Override
  public Catalog catalog() {
    return classic
        ? new PostgresCatalog(
            PostgresCatalog.UNINHERITED
                + " or c.oid in (select parrelid from pg_catalog.pg_partition)",
            "c.oid in (select parchildrelid from pg_catalog.pg_partition_rule)")
        : super.catalog();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new MppHashDialect(dialect(), encoding));
  }

  /** Greenplum 6 has no row security, nor its setting. */
  @Override
  public void beginScan(Session session) throws SQLException {
    if (classic) {
      session.execute(SETTINGS);
    } else {
      super.beginScan(session);
    }
  }
}
