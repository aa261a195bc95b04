package dev.lockstep.model.measure;

/** The two hashes that identify a row without showing it. */
public record RowId(long key, long row) {}
