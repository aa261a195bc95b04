package dev.lockstep.system.conformance;

/** What every engine must do, wherever its rows are hashed. */
interface Suite
    extends ValueConformance,
        RowConformance,
        SliceConformance,
        RuleConformance,
        InitConformance,
        TallyConformance {}
