package dev.lockstep.platforms;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Pool;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.mysql.MysqlEngine;
import dev.lockstep.platforms.postgres.PostgresEngine;
import dev.lockstep.platforms.presto.PrestoEngine;
import dev.lockstep.platforms.pushdown.Probe;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** One database under check. Everything here only reads, and may be called from many threads. */
public final class Platform implements AutoCloseable {
  private static final List<Engine> ENGINES =
      List.of(new PostgresEngine(), new MysqlEngine(), new PrestoEngine());

  private final PlatformConfig config;
  private final Engine engine;
  private final Pool pool;
  private final Probe probe;
  private final LongAdder rowsRead = new LongAdder();

  /** Connects only when there is work. */
  public Platform(PlatformConfig config) {
    this.config = config;
    Login login = config.login();
    String url =
        config.name().equals(login.address())
            ? "the URL " + login.address()
            : "the URL of " + config.name() + " (" + login.address() + ")";
    engine =
        ENGINES.stream()
            .filter(known -> known.schemes().stream().anyMatch(login.url()::startsWith))
            .findFirst()
            .orElseThrow(
                () ->
                    new Problem(
                        url
                            + " must start with one of "
                            + ENGINES.stream()
                                .flatMap(known -> known.schemes().stream())
                                .collect(joining(" "))));
    if (login.standsBeforeHost()) {
      throw new Problem(
          url + " has a login before its host; JDBC takes it as ?user=NAME&password=SECRET");
    }
    pool = new Pool(engine, config);
    probe = new Probe(engine, config);
  }

  public PlatformConfig config() {
    return config;
  }

  /** How many rows the platform's scans have covered so far. */
  public long rowsRead() {
    return rowsRead.sum();
  }

  public Job job() {
    return new Job(engine, config, new Sessions(pool), probe, rowsRead);
  }

  public void closeIdleConnections() {
    pool.closeIdle();
  }

  /** Also stops the queries that are running. */
  @Override
  public void close() {
    pool.close();
  }
}
