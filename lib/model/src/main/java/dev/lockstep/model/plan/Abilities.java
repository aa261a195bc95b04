package dev.lockstep.model.plan;

import dev.lockstep.model.config.Streaming;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a platform's rows can be hashed.
 *
 * @param hashes those that it computes in SQL, each with what it gave for a probe
 */
public record Abilities(Streaming streaming, Map<Hash, String> hashes) {
  public static final Abilities STREAMS = new Abilities(Streaming.ALLOW, Map.of());

  public Abilities {
    hashes = new TreeMap<>(hashes);
  }
}
