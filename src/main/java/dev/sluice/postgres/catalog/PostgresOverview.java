package dev.sluice.postgres.catalog;

import dev.sluice.access.DiscoveryAction.ReadOverview;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.overview.OverviewStore;
import dev.sluice.overview.Topic;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The default {@link OverviewStore}. */
@Singleton
@DefaultBean
record PostgresOverview(Database database, ObjectScopes scopes) implements OverviewStore {

    private static final String FIND = """
            select found.id, found.subject, coalesce(%s, 0) as bytes
            from (%%s) found (id, subject) left join lateral (select * from tables where id = found.id offset 0) t on true
            where t.id is null or t.status = 'ACTIVE' limit :limit
            """.formatted(ScopeSql.METADATA_BYTES);

    /** Looks only at each catalog's newest runs, so that the cost does not grow with the number that are kept. */
    private static final String FAILING_HOOKS = """
            select catalogs.id, latest.action from (select distinct catalog_id as id from hook_files) catalogs, lateral (
                select distinct on (action) action, status
                from (select * from hook_runs where catalog_id = catalogs.id order by position desc limit 200) newest
                where status in ('COMPLETED', 'FAILED') order by action, position desc) latest
            where latest.status = 'FAILED'
              and exists (select from hook_files where catalog_id = catalogs.id and kind = 'ACTION' and name = latest.action)
            """;

    private static final String FAILED_MAINTENANCE = """
            select table_id, operation from maintenance_runs failed
            where state = 'FAILED' and not dry_run and not exists (
                select from maintenance_runs where table_id = failed.table_id and position > failed.position and not dry_run)
            """;

    private static final String CHANGED_LATELY = """
            select id, '' from (
                (select table_id as id, ratified_at as at from commits order by ratified_at desc limit 5000)
                union all
                (select object_id, at from events where type = 'CREATE' and outcome = 'SUCCEEDED' and object_type = 'TABLE'
                 order by at desc limit :limit)) changes
            group by id order by max(at) desc
            """;

    @Override
    public List<Finding> find(Permit<ReadOverview> permit, Topic topic, int limit) {
        String query = switch (topic) {
            case STORAGE_AHEAD -> "select id, '' from tables where storage_ahead";
            case STOPPED_EXPORT -> "select table_id, name from exports where stopped and not removing";
            case FAILING_EXPORT ->
                "select table_id, name from exports where error is not null and not stopped and not removing";
            case FAILING_HOOK -> FAILING_HOOKS;
            case FAILED_MAINTENANCE -> FAILED_MAINTENANCE;
            case SMALL_FILES -> "select table_id, '' from maintenance_checks where small_files >= 1000";
            case UNREADABLE_LOG -> "select table_id, '' from log_readings where problem is not null";
            case CHANGED_LATELY -> CHANGED_LATELY;
        };
        return database.sql(FIND.formatted(query))
                .bind("limit", limit)
                .list(row ->
                        new Finding(row.getObject("id", UUID.class), row.getLong("bytes"), row.getString("subject")));
    }

    @Override
    public Optional<Scope> scopeOf(Permit<ReadOverview> permit, UUID objectId) {
        return scopes.withComments(permit.scope(), List.of(objectId), (scope, comment) -> scope).stream()
                .findFirst();
    }
}
