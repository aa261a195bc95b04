package dev.lockstep.platforms.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out what a platform computes rightly. */
public final class Probe {
  private static final String TEXT = "lockstep";
  private static final Duration FAULTS_STAND = Duration.ofMinutes(10);

  /** How much a platform must show. */
  public enum Depth {
    /** That it has its hashes; unless no test has run on a real server of its engine. */
    QUICK,
    /**
     * Likewise where queries are slow to start, and else {@link #FULL}: a rule may need a {@link
     * Feature}.
     */
    RULES,
    /** Each type's known values, through the queries that checks use. */
    FULL
  }

  private final PlatformConfig config;
  private final Depth depth;
  private @Nullable Proof known;
  private Instant provenAt = Instant.MIN;

  public Probe(PlatformConfig config, Depth depth) {
    this.config = config;
    this.depth = depth;
  }

  public synchronized Proof proof(Sessions sessions) {
    // A fault may have been an outage, or a function that has since been installed.
    if (known == null
        || (!known.faults().isEmpty() && provenAt.plus(FAULTS_STAND).isBefore(Instant.now()))) {
      Engine engine = sessions.engine();
      Streaming streaming = requireNonNullElse(config.streaming(), engine.streaming());

      Set<Feature> lacks = EnumSet.allOf(Feature.class);
      engine.hashDialect().map(HashDialect::features).ifPresent(lacks::removeAll);
      boolean slow = engine.hashDialect().filter(HashDialect::startsSlowly).isPresent();
      boolean quick =
          engine.testedOnAServer() && (depth == Depth.QUICK || (depth == Depth.RULES && slow));
      Map<Hash, String> hashes =
          engine
              .hashDialect()
              .map(sql -> hashes(sessions, sql, streaming, quick && slow))
              .orElse(Map.of());
      known =
          quick
              ? new Proof(streaming, hashes, lacks, Set.of(), Set.of(), List.of(), List.of())
              : new SelfTest(sessions, engine.known(config), streaming, hashes, lacks).run();
      provenAt = Instant.now();
    }
    return known;
  }

  /**
   * @param builtIn whether MD5 is known to be there, as on the engines whose queries are slow to
   *     start
   */
  private static Map<Hash, String> hashes(
      Sessions sessions, HashDialect sql, Streaming streaming, boolean builtIn) {
    Map<Hash, String> hashes = new EnumMap<>(Hash.class);
    sql.nativeHash()
        .ifPresent(
            own -> ask(sessions, own.probe()).ifPresent(result -> hashes.put(own.hash(), result)));
    if (streaming != Streaming.ALLOW) {
      String expected =
          Long.toString(new ByteReader(Ids.digest("MD5").digest(TEXT.getBytes(UTF_8))).getLong());
      if (builtIn
          || ask(sessions, "select " + sql.asText(sql.md5("'" + TEXT + "'")))
              .equals(Optional.of(expected))) {
        hashes.put(Hash.MD5_CELLS, expected);
        if (sql.joinsAnyText()) {
          hashes.put(Hash.MD5, expected);
        }
      }
    }
    return hashes;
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
