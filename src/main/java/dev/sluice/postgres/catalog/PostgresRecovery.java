package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.UpkeepAction.Recover;
import dev.sluice.access.UpkeepAction.RecoverTable;
import dev.sluice.access.UpkeepAction.RegisterRecoveredTable;
import dev.sluice.model.Location;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Task;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import dev.sluice.recovery.RecoveryStore;
import dev.sluice.tasks.TaskQueue;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The default {@link RecoveryStore}. */
@Singleton
@DefaultBean
final class PostgresRecovery implements RecoveryStore {
    /** The counters jump to the clock, past every value that clients and storage may remember from before the restore. */
    private static final String ACTIVATE = """
            update tables
            set status = 'ACTIVE', storage_ahead = false, dropped_name = null, dropped_at = null,
                schema_id = ?, name = ?, name_key = ?, columns = ?, details = ?, latest_version = ?, latest_timestamp = ?,
                published_version = greatest(published_version, ?), unpublished = ?, metadata_version = ?,
                metadata_timestamp = ?, high_water_mark = ?, uniform = ?, updated_by = ?, updated_at = ?,
                revision = greatest(revision + 1, clock.micros), metadata_counter = greatest(metadata_counter + 1, clock.micros)
            from (select (extract(epoch from clock_timestamp()) * 1000000)::bigint as micros) clock
            where id = ? and revision = ?
            """;

    private static final String HOLDS_CLAIM = """
            select from namespaces where starts_with(storage_root || '/', ?)
            union all
            select from external_locations where starts_with(url || '/', ?)
            limit 1
            """;

    private static final Task PUBLISH = Task.wakeUp("publish", "", Duration.ZERO);

    private final Sql sql;
    private final TableWrites tables;
    private final LocationGuard locations;
    private final TaskQueue queue;

    PostgresRecovery(Sql sql, TableWrites tables, LocationGuard locations, TaskQueue queue) {
        this.sql = sql;
        this.tables = tables;
        this.locations = locations;
        this.queue = queue;
    }

    @Override
    public List<TableId> managedTables(Permit<Recover> permit, @Nullable UUID afterId, int limit) {
        return sql.query(
                "select id, status from tables where id > ? and type = 'MANAGED' order by id limit ?",
                PostgresRecovery::tableId,
                afterId == null ? new UUID(0, 0) : afterId,
                limit);
    }

    @Override
    public Optional<TableId> find(Permit<Recover> permit, UUID tableId) {
        return sql.first("select id, status from tables where id = ?", PostgresRecovery::tableId, tableId);
    }

    @Override
    public List<Location> storageRoots(Permit<Recover> permit) {
        return sql.query(
                "select distinct storage_root from namespaces where storage_root is not null order by 1",
                row -> Location.parseRoot(row.getString(1)));
    }

    @Override
    public boolean isOccupied(Permit<Recover> permit, Location folder) {
        return isOccupied(folder);
    }

    @Override
    public boolean rollForward(Permit<RecoverTable> permit, TableState after, long keptVersion, List<Task> tasks) {
        Securable schema = permit.scope().get(Securable.Kind.SCHEMA);
        return sql.transaction(() -> {
            boolean stored = activate(schema, permit.table().revision(), after, keptVersion);
            if (stored) {
                tasks.forEach(task -> queue.add(after.id(), task));
            }
            return stored;
        });
    }

    @Override
    public boolean register(
            Permit<RegisterRecoveredTable> permit, @Nullable TableState before, TableState after, long keptVersion) {
        Securable schema = permit.scope().get(Securable.Kind.SCHEMA);
        try {
            return sql.transaction(() -> {
                TableState row = before == null ? stage(schema, after) : before;
                boolean stored = activate(schema, row.revision(), after, keptVersion);
                if (stored) {
                    // Any export that is left awaits the removal that the drop queued.
                    sql.update(
                            "update exports set removing = true, revision = revision + 1 where table_id = ?",
                            after.id());
                }
                return stored;
            });
        } catch (Violation e) {
            if (e.isOf("tables_schema")) {
                throw NamespaceRepository.gone(schema);
            }
            throw e.isOf("tables_name") ? TableWrites.nameTaken(after.name()) : e;
        }
    }

    /** Claims the table's whole folder, since that is what a purge would delete. */
    private TableState stage(Securable schema, TableState table) {
        Location folder = table.location().parent();
        locations.lock();
        if (isOccupied(folder)) {
            throw RecoveryStore.occupied(folder);
        }
        TableState staged = TableState.staged(table.id(), table.name(), table.storage(), table.created());
        tables.insert(schema, staged, List.of());
        return staged;
    }

    private boolean isOccupied(Location folder) {
        return locations.overlapsTable(folder) || sql.finds(HOLDS_CLAIM, folder.prefix(), folder.prefix());
    }

    private boolean activate(Securable schema, long seenRevision, TableState table, long keptVersion) {
        LogState log = table.log();
        LogPoint lastChange = log.lastMetadataChange();
        int changed = sql.update(
                ACTIVATE,
                schema.id(),
                table.name().text(),
                table.name().key(),
                table.metadata().columns().json(),
                TableRows.details(table.metadata()),
                log.latest().version(),
                log.latest().timestamp(),
                log.publishedVersion(),
                UnpublishedCommits.write(log.unpublished()),
                lastChange == null ? null : lastChange.version(),
                lastChange == null ? null : lastChange.timestamp(),
                log.highWaterMark(),
                TableRows.uniform(log),
                table.updated().by(),
                table.updated().at(),
                table.id(),
                seenRevision);
        if (changed == 0) {
            return false;
        }
        sql.update("delete from commits where table_id = ? and version > ?", table.id(), keptVersion);
        // A publishing task that has been failing would hold up the next ones for the rest of its pause.
        sql.update("delete from tasks where table_id = ? and kind in ('publish', 'purge')", table.id());
        if (!log.unpublished().isEmpty()) {
            queue.add(table.id(), PUBLISH);
        }
        return true;
    }

    private static TableId tableId(ResultSet row) throws SQLException {
        return new TableId(row.getObject("id", UUID.class), TableStatus.valueOf(row.getString("status")));
    }
}
