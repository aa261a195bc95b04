package dev.lockstep.platforms.scan;

import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import java.util.Optional;

/** One measurement that is asked for: of a slice, or of the whole table. */
public record Wanted(Scan scan, Optional<Slice> slice) {}
