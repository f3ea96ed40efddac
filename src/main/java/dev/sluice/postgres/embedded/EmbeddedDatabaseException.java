package dev.sluice.postgres.embedded;

import java.io.IOException;

/** A failure whose message is written for the operator: the problem, then the remedy. */
public final class EmbeddedDatabaseException extends IOException {
    private static final long serialVersionUID = 1L;

    EmbeddedDatabaseException(String message) {
        super(message);
    }
}
