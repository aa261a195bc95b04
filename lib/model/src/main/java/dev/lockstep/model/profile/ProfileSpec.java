package dev.lockstep.model.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table to describe. */
public record ProfileSpec(
    String name,
    String platform,
    String table,
    @Nullable String where,
    List<String> mask,
    Expectations expect) {}
