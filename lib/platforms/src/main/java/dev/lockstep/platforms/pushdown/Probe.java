package dev.lockstep.platforms.pushdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Sessions;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out which hashes a platform computes, by having it compute them. */
public final class Probe {
  private static final String TEXT = "lockstep";

  private final Engine engine;
  private final PlatformConfig config;
  private volatile @Nullable Abilities known;

  public Probe(Engine engine, PlatformConfig config) {
    this.engine = engine;
    this.config = config;
  }

  /** Asks the platform once. */
  public Abilities abilities(Sessions sessions) {
    Abilities abilities = known;
    if (abilities == null) {
      abilities = probe(sessions);
      known = abilities;
    }
    return abilities;
  }

  private Abilities probe(Sessions sessions) {
    Streaming streaming = requireNonNullElse(config.streaming(), engine.streaming());
    HashDialect sql = engine.hashDialect();
    Map<Hash, String> hashes = new EnumMap<>(Hash.class);
    sql.nativeHash()
        .ifPresent(
            own -> ask(sessions, own.probe()).ifPresent(result -> hashes.put(own.hash(), result)));
    if (streaming != Streaming.ALLOW) {
      long expected = new ByteReader(Ids.digest("MD5").digest(TEXT.getBytes(UTF_8))).getLong();
      ask(sessions, "select " + sql.md5("'" + TEXT + "'"))
          .filter(Long.toString(expected)::equals)
          .ifPresent(result -> hashes.put(Hash.MD5, result));
    }
    return new Abilities(streaming, hashes);
  }

  /** Empty if the platform refuses the query, as it does when it lacks a function. */
  private static Optional<String> ask(Sessions sessions, String query) {
    try {
      return sessions.run("probe the hashes", session -> session.first(query));
    } catch (Problem e) {
      if (e.passing()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
