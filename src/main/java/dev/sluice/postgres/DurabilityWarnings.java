package dev.sluice.postgres;

import dev.sluice.postgres.sql.Database;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import org.jboss.logging.Logger;

/** Warns of database settings that can lose an acknowledged commit. They are fine for trying Sluice out, so it still starts. */
@Singleton
final class DurabilityWarnings {
    private static final Logger LOG = Logger.getLogger(DurabilityWarnings.class);

    /** Runs last, so that a start that is refused prints nothing but its reason. */
    void warn(@Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent start, Database database) {
        if (database.sql("select where current_setting('fsync') = 'off'").hasRows()) {
            LOG.warn("PostgreSQL has fsync off: a loss of power can lose acknowledged commits and corrupt the"
                    + " database. Turn it on.");
        }
        if (database.sql("select where current_setting('synchronous_commit') = 'off'")
                .hasRows()) {
            LOG.warn("PostgreSQL has synchronous_commit off: a crash can lose acknowledged commits. Turn it on.");
        }
        if (database.sql("""
                select where current_setting('synchronous_commit') = 'local'
                  and current_setting('synchronous_standby_names') <> ''""").hasRows()) {
            LOG.warn("PostgreSQL has synchronous_commit local, so commits do not wait for its synchronous standby:"
                    + " a failover can lose acknowledged commits. Turn it on.");
        }
    }
}
