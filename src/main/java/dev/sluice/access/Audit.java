package dev.sluice.access;

import org.jspecify.annotations.Nullable;

/** Hears of every decision. */
public interface Audit {
    enum Outcome {
        ALLOWED,
        /** The caller was told that the target does not exist. */
        NOT_FOUND,
        DENIED,
        UNAUTHENTICATED
    }

    void decided(Action action, Scope scope, Outcome outcome, @Nullable String reason);

    /** A request that was refused before anyone knew whose it is. */
    void turnedAway(String action, String object, Outcome outcome, String reason);
}
