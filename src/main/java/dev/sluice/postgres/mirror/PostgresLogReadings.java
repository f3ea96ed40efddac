package dev.sluice.postgres.mirror;

import dev.sluice.access.Permit;
import dev.sluice.mirror.LogReading;
import dev.sluice.mirror.LogReadings;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The default {@link LogReadings}. When a reading is due is the database's to say, so the replicas' clocks do not matter. */
@Singleton
@DefaultBean
final class PostgresLogReadings implements LogReadings {
    private final Sql sql;

    PostgresLogReadings(Sql sql) {
        this.sql = sql;
    }

    @Override
    public Optional<LogReading> last(Permit<?> permit) {
        return sql.first(
                "select read_at, version, fingerprint, problem from log_readings where table_id = ?",
                row -> new LogReading(
                        row.getLong("read_at"),
                        row.getObject("version", Long.class),
                        row.getString("fingerprint"),
                        row.getString("problem")),
                permit.table().id());
    }

    @Override
    public void record(Permit<?> permit, LogReading reading, Duration untilNext) {
        // The lock makes a table that is being dropped yield no row, where the foreign key would fail the statement.
        sql.update(
                """
                insert into log_readings (table_id, read_at, version, fingerprint, problem, due_at)
                select id, ?, ?::bigint, ?::text, ?::text, now() + ? * interval '1 millisecond' from tables where id = ? for key share
                on conflict (table_id) do update
                set (read_at, version, fingerprint, problem, due_at) =
                    (excluded.read_at, excluded.version, excluded.fingerprint, excluded.problem, excluded.due_at)
                """,
                reading.readAt(),
                reading.version(),
                reading.fingerprint(),
                reading.problem(),
                untilNext.toMillis(),
                permit.table().id());
    }

    @Override
    public List<UUID> takeDue(int limit, Duration retry) {
        return sql.query("""
                update log_readings set due_at = now() + ? * interval '1 millisecond'
                where table_id = any (array(
                    select table_id from log_readings where due_at <= now() order by due_at limit ? for update skip locked))
                returning table_id
                """, row -> row.getObject("table_id", UUID.class), retry.toMillis(), limit);
    }

    @Override
    public List<UUID> neverRead(int limit) {
        return sql.query("""
                select id from tables
                where type <> 'MANAGED' and format = 'DELTA' and not exists (select from log_readings where table_id = id)
                limit ?
                """, row -> row.getObject("id", UUID.class), limit);
    }
}
