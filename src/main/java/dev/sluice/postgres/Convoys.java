package dev.sluice.postgres;

import dev.sluice.operations.OverloadShedding;
import dev.sluice.operations.Tracing;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import java.time.Duration;
import java.util.function.Function;

/**
 * Sends like statements of concurrent requests as one. PostgreSQL spends more on setting a statement up, and on its commit,
 * than on each row of it.
 */
@Singleton
class Convoys {
    private static final Convoy.Bounds BOUNDS = new Convoy.Bounds(2, 32, Duration.ofMillis(5));

    /** Fewer requests make groups too small to pay for the wait. */
    private static final int CROWD = 8;

    private final OverloadShedding requests;
    private final Tracing tracing;

    Convoys(OverloadShedding requests, Tracing tracing) {
        this.requests = requests;
        this.tracing = tracing;
    }

    <Q, A> Function<Q, A> of(Convoy.Work<Q, A> work) {
        Convoy<Q, A> convoy = new Convoy<>(work, BOUNDS);
        return question -> {
            // A transaction is its thread's own: others must neither see its changes nor be rolled back with it.
            if (!isCrowded() || QuarkusTransaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
                return work.alone(question);
            }
            // Only a group's leader takes a connection, but each member's trace should show its wait.
            tracing.enterDatabase();
            try {
                return convoy.ask(question);
            } finally {
                tracing.leaveDatabase();
            }
        };
    }

    boolean isCrowded() {
        return requests.running() >= CROWD;
    }
}
