package dev.sluice.postgres.sql;

import dev.sluice.telemetry.RunningRequests;
import dev.sluice.telemetry.Tracing;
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
public class StatementBatchers {
    private static final StatementBatcher.Bounds BOUNDS = new StatementBatcher.Bounds(2, 32, Duration.ofMillis(5));

    /** Fewer requests make groups too small to pay for the wait. */
    private static final int CROWD = 8;

    private final RunningRequests requests;
    private final Tracing tracing;

    public StatementBatchers(RunningRequests requests, Tracing tracing) {
        this.requests = requests;
        this.tracing = tracing;
    }

    public <Q, A> Function<Q, A> of(StatementBatcher.Work<Q, A> work) {
        StatementBatcher<Q, A> batcher = new StatementBatcher<>(work, BOUNDS);
        return question -> {
            // A transaction is its thread's own: others must neither see its changes nor be rolled back with it.
            if (!isCrowded() || QuarkusTransaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
                return work.alone(question);
            }
            // Only a group's leader takes a connection, but each member's trace should show its wait.
            tracing.enterDatabase();
            try {
                return batcher.ask(question);
            } finally {
                tracing.leaveDatabase();
            }
        };
    }

    private boolean isCrowded() {
        return requests.running() >= CROWD;
    }
}
