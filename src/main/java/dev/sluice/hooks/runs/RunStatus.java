package dev.sluice.hooks.runs;

import java.util.Locale;

/** The status of a run, or of one hook in it. */
public enum RunStatus {
    /** A rerun that has not started. */
    QUEUED,
    RUNNING,
    COMPLETED,
    FAILED,
    /** A hook whose condition did not hold, or that a dry run did not send. */
    SKIPPED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
