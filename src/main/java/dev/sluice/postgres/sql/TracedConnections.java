package dev.sluice.postgres.sql;

import dev.sluice.telemetry.Tracing;
import io.agroal.api.AgroalPoolInterceptor;
import io.quarkus.arc.Unremovable;
import jakarta.inject.Singleton;
import java.sql.Connection;

/** Tells tracing how long each connection is out of the pool, which is one statement or one transaction. */
@Singleton
@Unremovable
record TracedConnections(Tracing tracing) implements AgroalPoolInterceptor {
    @Override
    public void onConnectionAcquire(Connection connection) {
        tracing.enterDatabase();
    }

    @Override
    public void onConnectionReturn(Connection connection) {
        tracing.leaveDatabase();
    }
}
