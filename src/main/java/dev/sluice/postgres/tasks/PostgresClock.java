package dev.sluice.postgres.tasks;

import dev.sluice.postgres.sql.Database;
import dev.sluice.tasks.DatabaseClock;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;

/** The default {@link DatabaseClock}. */
@Singleton
@DefaultBean
record PostgresClock(Database database) implements DatabaseClock {
    @Override
    public long millis() {
        return database.sql("select now_millis()").one(Long.class);
    }
}
