package dev.sluice.postgres.tasks;

import dev.sluice.postgres.sql.Database;
import dev.sluice.tasks.Backlog;
import dev.sluice.tasks.Backlog.Unpublished;
import dev.sluice.tasks.Tasks;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;

@Singleton
record PostgresBacklog(Database database) implements Backlog {
    /** The lag of a task that was delayed on purpose counts from its due time. */
    private static final String TASKS = """
            select kind, count(*) filter (where not dead), count(*) filter (where dead),
                   greatest(0, extract(epoch from now()
                       - min(case when attempts = 0 and last_error is null then due_at else created_at end) filter (where not dead)))
            from tasks group by kind
            """;

    /** Every commit leaves a task for the publisher, so only the tables with such a task are read. */
    private static final String UNPUBLISHED = """
            select coalesce(sum(latest_version - published_version), 0), coalesce(max(latest_version - published_version), 0)
            from tables where status = 'ACTIVE' and id in (select table_id from tasks where kind = 'publish')
            """;

    @Override
    public Map<String, Tasks> tasksByKind() {
        return database
                .sql(TASKS)
                .list(row -> Map.entry(row.getString(1), new Tasks(row.getLong(2), row.getLong(3), row.getDouble(4))))
                .stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public long tablesWithStorageAhead() {
        return database.sql("select count(*) from tables where storage_ahead and status = 'ACTIVE'")
                .one(Long.class);
    }

    @Override
    public Unpublished unpublished() {
        return database.sql(UNPUBLISHED)
                .first(row -> new Unpublished(row.getLong(1), row.getLong(2)))
                .orElseThrow();
    }
}
