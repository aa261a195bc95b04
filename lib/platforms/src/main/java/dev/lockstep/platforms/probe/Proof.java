package dev.lockstep.platforms.probe;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a platform has shown that it can do.
 *
 * @param unread the {@link Engine#sort}s of column whose values do not arrive as they are
 * @param unhashed those that its SQL does not hash as Java does
 * @param tried the types whose known values were evaluated
 * @param faults each says what failed, how, and what is done instead
 */
public record Proof(
    Streaming streaming,
    Map<Hash, String> hashes,
    Set<Feature> lacks,
    Set<String> unread,
    Set<String> unhashed,
    List<String> tried,
    List<String> faults) {}
