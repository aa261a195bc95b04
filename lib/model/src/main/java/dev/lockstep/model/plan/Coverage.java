package dev.lockstep.model.plan;

import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Ruling;
import java.util.List;

/**
 * How much a plan compares.
 *
 * @param full whether it is a full check, which says which slices differ
 * @param bySlice the columns that are compared only through the slices that they select
 */
public record Coverage(Depth depth, boolean full, List<String> bySlice, List<Ruling> rulings) {}
