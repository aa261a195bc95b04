package dev.lockstep.platforms.postgres;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.platforms.engine.Splitter;
import java.util.Optional;

/**
 * A descendant of PostgreSQL that spreads its tables over many nodes. Rows that stream all pass
 * through one of them, and a page number means nothing.
 */
abstract class MppEngine extends PostgresEngine {
  MppEngine(Encoding encoding) {
    super(encoding);
  }

  @Override
  public boolean testedOnAServer() {
    return false;
  }

  @Override
  public Streaming streaming() {
    return Streaming.FORBID;
  }

  @Override
  public Optional<Splitter> splitter() {
    return Optional.empty();
  }
}
