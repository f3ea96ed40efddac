package dev.sluice.postgres.tasks;

import dev.sluice.postgres.sql.Sql;
import dev.sluice.tasks.DatabaseClock;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;

/** The default {@link DatabaseClock}. */
@Singleton
@DefaultBean
final class PostgresClock implements DatabaseClock {
    private final Sql sql;

    PostgresClock(Sql sql) {
        this.sql = sql;
    }

    @Override
    public long millis() {
        return sql.query("select now_millis()", row -> row.getLong(1)).get(0);
    }
}
