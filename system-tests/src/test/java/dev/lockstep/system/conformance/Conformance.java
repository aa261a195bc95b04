package dev.lockstep.system.conformance;

/** What every engine must do. An engine's test inherits this, and adds what is particular to it. */
interface Conformance extends ValueConformance, RowConformance, SliceConformance {}
