package dev.sluice.postgres.sql;

import dev.sluice.postgres.sql.StatementBatcher.Bounds;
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
    private static final Bounds READS = new Bounds(2, 32, Duration.ofMillis(5), Duration.ZERO);

    /** A write's set-up and commit cost so much that larger batches repay a short wait. */
    private static final Bounds WRITES = new Bounds(2, 32, Duration.ofMillis(5), Duration.ofMillis(2));

    /** A check costs little more for many requests than for one. */
    private static final Bounds CHECKS = new Bounds(2, 32, Duration.ofMillis(5), Duration.ofMillis(1));

    /** With fewer running requests, batches are too small to be worth the wait. */
    private static final int MIN_REQUESTS = 8;

    private final RunningRequests requests;
    private final Tracing tracing;

    public StatementBatchers(RunningRequests requests, Tracing tracing) {
        this.requests = requests;
        this.tracing = tracing;
    }

    public <Q, A> Function<Q, A> ofReads(StatementBatcher.Work<Q, A> work) {
        return of(work, READS);
    }

    public <Q, A> Function<Q, A> ofChecks(StatementBatcher.Work<Q, A> work) {
        return of(work, CHECKS);
    }

    public <Q, A> Function<Q, A> ofWrites(StatementBatcher.Work<Q, A> work) {
        return of(work, WRITES);
    }

    private <Q, A> Function<Q, A> of(StatementBatcher.Work<Q, A> work, Bounds bounds) {
        StatementBatcher<Q, A> batcher = new StatementBatcher<>(work, bounds);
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
