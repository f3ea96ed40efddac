package dev.sluice.postgres;

import dev.sluice.postgres.sql.Sql;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import org.jboss.logging.Logger;

/** Warns of database settings that can lose an acknowledged commit. They suit a trial, so they do not stop the start. */
@Singleton
final class DurabilityWarnings {
    private static final Logger LOG = Logger.getLogger(DurabilityWarnings.class);

    /** Runs last, so that a start that is refused prints nothing but its reason. */
    void warn(@Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent start, Sql sql) {
        if (sql.finds("select where current_setting('fsync') = 'off'")) {
            LOG.warn("PostgreSQL has fsync off: a loss of power can lose acknowledged commits and corrupt the"
                    + " database. Turn it on.");
        }
        if (sql.finds("select where current_setting('synchronous_commit') = 'off'")) {
            LOG.warn("PostgreSQL has synchronous_commit off: a crash can lose acknowledged commits. Turn it on.");
        }
        if (sql.finds("""
                select where current_setting('synchronous_commit') = 'local'
                  and current_setting('synchronous_standby_names') <> ''""")) {
            LOG.warn("PostgreSQL has synchronous_commit local, so commits do not wait for its synchronous standby:"
                    + " a failover can lose acknowledged commits. Turn it on.");
        }
    }
}
