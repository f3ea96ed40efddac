package dev.sluice.model;

/** What a release does with a write by path that has overwritten an adoption's commit. */
public enum LateWriteChoice {
    /** It keeps its version, despite a conflict that writers by path have already built on. */
    KEEP,
    /** It leaves the log, and the adoption's commit comes back. A copy of it is saved. */
    SET_ASIDE
}
