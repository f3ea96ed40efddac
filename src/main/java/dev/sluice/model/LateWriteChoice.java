package dev.sluice.model;

/** What a release does with a write by path that has overwritten an adoption's commit. */
public enum LateWriteChoice {
    /** It keeps its version, despite a conflict with writers who may have relied on it. */
    KEEP,
    /** It leaves the log, and the adoption's commit comes back. A copy of it is saved. */
    SET_ASIDE
}
