package dev.sluice.postgres.catalog;

import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.UpkeepAction.ListDroppedTables;
import dev.sluice.access.UpkeepAction.ReceiveTable;
import dev.sluice.access.UpkeepAction.RestoreTable;
import dev.sluice.catalog.Listed;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.postgres.identity.CallerQueries;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import dev.sluice.postgres.tasks.TaskInserts;
import dev.sluice.retention.Retention;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The default {@link Retention}. A restore, a create and the start of a purge all advance the revision, so only one wins. */
@Singleton
@DefaultBean
final class PostgresRetention implements Retention {
    private static final String DROPPED = ScopeQueries.SELECT + ", t.dropped_name, t.dropped_at from tables t"
            + ScopeQueries.PARENTS
            + "where t.status = 'DROPPED' and (t.dropped_at, t.id) < (?, ?) order by t.dropped_at desc, t.id desc limit ?";

    /** Any export that is left awaits the removal that the drop queued, and must not pass for a live one meanwhile. */
    private static final String RESTORE = """
            with changed as (
                update tables
                set status = 'ACTIVE', schema_id = ?, name = ?, name_key = ?, dropped_name = null, dropped_at = null,
                    revision = revision + 1, metadata_counter = metadata_counter + 1, updated_by = ?, updated_at = ?
                where id = ? and revision = ? and status = 'DROPPED'
                returning id),
            ended as (update exports set removing = true, revision = revision + 1 where table_id in (select id from changed)),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String BEGIN_PURGES = """
            with changed as (
                update tables set status = 'PURGING', revision = revision + 1
                where id = any (array(
                    select id from tables
                    where status = 'DROPPED' and dropped_at <= ? or status = 'STAGED' and inserted_at <= ?
                    limit ? for update skip locked))
                returning id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String FORGET = """
            with forgotten as (delete from tables where id = ? and status = 'PURGING' returning id)
            delete from commits where table_id in (select id from forgotten)
            """;

    private static final String PRUNE_COMMITS = """
            delete from commits where (table_id, version) in (
                select k.table_id, k.version from commits k join tables t on t.id = k.table_id
                where k.ratified_at < ? and k.version <= t.published_version
                limit ? for update of k skip locked)
            """;

    /** The character 0 follows the slash. Only a staging table is purging at revision 1. */
    private static final String CREATED_IN = """
            select from tables
            where location > ? || '/' and location < ? || '0' and status <> 'STAGED' and (status, revision) <> ('PURGING', 1)
            limit 1
            """;

    private static final String QUEUE_MARKS = """
            with changed as (
                delete from pending_marks
                where table_id = any (array(
                    select table_id from pending_marks where since <= now() - ? * interval '1 millisecond'
                    limit ? for update skip locked))
                returning table_id as id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private final Sql sql;
    private final CallerQueries callers;

    PostgresRetention(Sql sql, CallerQueries callers) {
        this.sql = sql;
        this.callers = callers;
    }

    @Override
    public List<Listed<Drop>> dropped(Permit<ListDroppedTables> permit, Position after, int limit) {
        Scope metastore = permit.scope();
        List<Listed<Drop>> drops = sql.query(
                DROPPED,
                row -> new Listed<>(ScopeQueries.read(row, metastore.principal(), metastore.grants()), drop(row)),
                after.droppedAt(),
                after.tableId(),
                limit);
        return callers.withGrants(drops, Listed::scope, (drop, scope) -> new Listed<>(scope, drop.value()));
    }

    @Override
    public Optional<String> droppedName(Permit<?> permit) {
        return sql.first(
                "select dropped_name from tables where id = ? and dropped_name is not null",
                row -> row.getString(1),
                permit.table().id());
    }

    @Override
    public boolean restore(
            Permit<RestoreTable> permit, Permit<ReceiveTable> destination, Stamp stamp, List<Task> tasks) {
        Securable schema = destination.scope().get(Securable.Kind.SCHEMA);
        Name name = destination.action().name();
        TableState table = permit.table();
        try {
            return sql.finds(
                    RESTORE,
                    TaskInserts.parameters(
                            tasks,
                            schema.id(),
                            name.text(),
                            name.key(),
                            stamp.by(),
                            stamp.at(),
                            table.id(),
                            table.revision()));
        } catch (Violation e) {
            if (e.isOf("tables_schema")) {
                throw NamespaceRepository.gone(schema);
            }
            throw e.isOf("tables_name") ? TableWrites.nameTaken(name) : e;
        }
    }

    @Override
    public void beginPurges(long droppedBefore, long stagedBefore, Task purge, int limit) {
        sql.finds(BEGIN_PURGES, TaskInserts.parameters(List.of(purge), droppedBefore, stagedBefore, limit));
    }

    @Override
    public void forget(Permit<DeleteTable> permit) {
        sql.update(FORGET, permit.table().id());
    }

    @Override
    public int pruneCommits(long ratifiedBefore, int limit) {
        return sql.update(PRUNE_COMMITS, ratifiedBefore, limit);
    }

    @Override
    public boolean hasCreatedTablesIn(Location folder) {
        return sql.finds(CREATED_IN, folder.toString(), folder.toString());
    }

    @Override
    public void queuePendingMarks(Duration age, Task mark, int limit) {
        sql.finds(QUEUE_MARKS, TaskInserts.parameters(List.of(mark), age.toMillis(), limit));
    }

    @Override
    public void marked(UUID tableId, long revision) {
        sql.update("delete from pending_marks where table_id = ? and revision <= ?", tableId, revision);
    }

    private static Drop drop(ResultSet row) throws SQLException {
        return new Drop(
                row.getObject("id", UUID.class),
                row.getString("dropped_name"),
                new Stamp(row.getString("updated_by"), row.getLong("dropped_at")));
    }
}
