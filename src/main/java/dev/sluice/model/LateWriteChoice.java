package dev.sluice.model;

/** What a release does with a write by path that has overwritten an adoption's commit. */
public enum LateWriteChoice {
    /** It keeps its version, whatever later commits did. */
    KEEP,
    /** It leaves the log, and the adoption's commit comes back. Its files stay. */
    SET_ASIDE
}
