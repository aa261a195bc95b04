package dev.lockstep.platforms;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.engine.Pool;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.SmallTables;

/** One database under check. Everything here only reads, and may be called from many threads. */
public final class Platform implements AutoCloseable {
  private final PlatformConfig config;
  private final Pool pool;
  private final Probe probe;
  private final SmallTables small = new SmallTables();

  /** Connects only when there is work. */
  public Platform(PlatformConfig config, Probe.Depth depth) {
    this.config = config;
    pool = new Pool(Engines.serving(config), config);
    probe = new Probe(config, depth);
  }

  public PlatformConfig config() {
    return config;
  }

  /** How many rows the platform's scans have covered so far. */
  public long rowsRead() {
    return pool.rowsRead();
  }

  public Job job() {
    return job("catalog");
  }

  /** Its queries are labelled with the purpose, such as "check=orders". */
  public Job job(String purpose) {
    return new Job(config, new Sessions(pool, purpose), probe, small);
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
