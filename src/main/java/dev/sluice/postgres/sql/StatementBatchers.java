package dev.sluice.postgres.sql;

import dev.sluice.telemetry.RunningRequests;
import dev.sluice.telemetry.Tracing;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import java.time.Duration;
import java.util.function.Function;

/**
 * Batches similar statements of concurrent requests into one. PostgreSQL spends more on setting a statement up, and on its
 * commit, than on each of its rows.
 */
@Singleton
public class StatementBatchers {
    private static final StatementBatcher.Bounds BOUNDS = new StatementBatcher.Bounds(2, 32, Duration.ofMillis(5));

    /** With fewer running requests, batches are too small to be worth the wait. */
    private static final int MIN_REQUESTS = 8;

    private final RunningRequests requests;
    private final Tracing tracing;

    public StatementBatchers(RunningRequests requests, Tracing tracing) {
        this.requests = requests;
        this.tracing = tracing;
    }

    public <Q, A> Function<Q, A> of(StatementBatcher.Work<Q, A> work) {
        StatementBatcher<Q, A> batcher = new StatementBatcher<>(work, BOUNDS);
        return request -> {
            // Other requests must neither see a transaction's changes nor be rolled back with it.
            if (requests.running() < MIN_REQUESTS || QuarkusTransaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
                return work.alone(request);
            }
            // Only a batch's first request takes a connection, but every request's trace should show its wait.
            tracing.enterDatabase();
            try {
                return batcher.ask(request);
            } finally {
                tracing.leaveDatabase();
            }
        };
    }
}
