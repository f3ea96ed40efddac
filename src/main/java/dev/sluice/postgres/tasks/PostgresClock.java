package dev.sluice.postgres.tasks;

import dev.sluice.postgres.sql.Database;
import dev.sluice.tasks.DatabaseClock;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;

/** The default {@link DatabaseClock}. */
@Singleton
@DefaultBean
final class PostgresClock implements DatabaseClock {
    private final Database database;

    PostgresClock(Database database) {
        this.database = database;
    }

    @Override
    public long millis() {
        return database.sql("select now_millis()").one(Long.class);
    }
}
