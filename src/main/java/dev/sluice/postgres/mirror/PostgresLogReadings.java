package dev.sluice.postgres.mirror;

import dev.sluice.access.Permit;
import dev.sluice.mirror.LogReading;
import dev.sluice.mirror.LogReadings;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The default {@link LogReadings}. The database's clock decides when a reading is due, so the replicas' clocks do not matter. */
@Singleton
@DefaultBean
record PostgresLogReadings(Database database) implements LogReadings {
    @Override
    public Optional<LogReading> last(Permit<?> permit) {
        return database.sql("select read_at, version, fingerprint, problem from log_readings where table_id = :id")
                .bind("id", permit.table().id())
                .first(row -> new LogReading(
                        row.getLong("read_at"),
                        row.getObject("version", Long.class),
                        row.getString("fingerprint"),
                        row.getString("problem")));
    }

    @Override
    public void record(Permit<?> permit, LogReading reading, Duration untilNext) {
        // With the lock, a table that is being dropped yields no row. Without it, the foreign key would fail.
        database.sql("""
                insert into log_readings (table_id, read_at, version, fingerprint, problem, due_at)
                select id, :reading.readAt, :reading.version::bigint, :reading.fingerprint::text, :reading.problem::text,
                       now() + :untilNext::interval
                from tables where id = :id and type <> 'MANAGED' for key share
                on conflict (table_id) do update
                set (read_at, version, fingerprint, problem, due_at) =
                    (excluded.read_at, excluded.version, excluded.fingerprint, excluded.problem, excluded.due_at)
                """)
                .bind("id", permit.table().id())
                .bind("reading", reading)
                .bind("untilNext", untilNext)
                .execute();
    }

    @Override
    public List<UUID> takeDue(int limit, Duration retry) {
        return database.sql("""
                update log_readings set due_at = now() + :retry::interval
                where table_id = any (array(
                    select table_id from log_readings where due_at <= now() order by due_at limit :limit for update skip locked))
                returning table_id
                """).bind("retry", retry).bind("limit", limit).list(UUID.class);
    }

    @Override
    public List<UUID> neverRead(int limit) {
        return database.sql("""
                select id from tables
                where type <> 'MANAGED' and format = 'DELTA' and not exists (select from log_readings where table_id = id)
                limit :limit
                """).bind("limit", limit).list(UUID.class);
    }
}
