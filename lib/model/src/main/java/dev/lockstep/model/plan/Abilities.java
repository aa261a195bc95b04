package dev.lockstep.model.plan;

import dev.lockstep.model.config.Streaming;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How a table's rows can be hashed.
 *
 * @param hashes those that its platform computes in SQL, each with what it gave for a probe
 * @param unhashed those of the table's column types that SQL does not hash as Java does
 */
public record Abilities(
    Streaming streaming, Map<Hash, String> hashes, Set<Feature> lacks, Set<String> unhashed) {
  public static final Abilities STREAMS = new Abilities(Streaming.ALLOW, Map.of());

  public Abilities {
    hashes = new TreeMap<>(hashes);
    lacks = new TreeSet<>(lacks);
    unhashed = new TreeSet<>(unhashed);
  }

  public Abilities(Streaming streaming, Map<Hash, String> hashes) {
    this(streaming, hashes, Set.of(), Set.of());
  }
}
