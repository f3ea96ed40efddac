package dev.sluice.postgres.catalog;

import dev.sluice.access.Securable;
import dev.sluice.catalog.TableDrop;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.Name;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.Swaps.Swap;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import dev.sluice.postgres.sql.StatementBatchers;
import dev.sluice.postgres.tasks.TaskInserts;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;

/** The statements that change a table. Each stores the change and all that follows from it, or nothing. */
@Singleton
final class TableWrites {
    private static final String INSERT = """
            with changed as (
                insert into tables (
                    id, schema_id, status, name, name_key, owner, type, format, location, contract, columns, details,
                    revision, metadata_counter, latest_version, latest_timestamp, published_version, metadata_version,
                    metadata_timestamp, high_water_mark, uniform, created_by, created_at, updated_by, updated_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?)
                returning id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String DROP = """
            with kept as (
                update tables
                set status = 'DROPPED', name_key = null, revision = revision + 1, dropped_name = ?, updated_by = ?, dropped_at = ?
                where id = ? and revision = ? and type = 'MANAGED'
                returning id),
            forgotten as (delete from tables where id = ? and revision = ? and type <> 'MANAGED' returning id),
            changed as (select id from kept union all select id from forgotten),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private final Sql sql;
    private final LocationGuard locations;
    private final Swaps swaps;
    private final Function<Swap, Boolean> dataCommits;

    TableWrites(Sql sql, LocationGuard locations, StatementBatchers batchers) {
        this.sql = sql;
        this.locations = locations;
        this.swaps = new Swaps(sql);
        this.dataCommits = batchers.of(swaps);
    }

    void insert(Securable schema, TableState table, List<Task> tasks) {
        TableStorage storage = table.storage();
        LogState log = table.log();
        LogPoint lastChange = log.lastMetadataChange();
        try {
            sql.run(() -> {
                claimLocation(schema, table);
                sql.finds(
                        INSERT,
                        TaskInserts.parameters(
                                tasks,
                                table.id(),
                                schema.id(),
                                table.status().name(),
                                table.name().text(),
                                TableRows.nameKey(table),
                                table.owner(),
                                storage.type().name(),
                                storage.format(),
                                Objects.toString(storage.location(), null),
                                Objects.toString(storage.contract(), null),
                                table.metadata().columns().json(),
                                TableRows.details(table.metadata()),
                                table.revision(),
                                table.metadataCounter(),
                                log.latest().timestamp(),
                                lastChange == null ? null : lastChange.version(),
                                lastChange == null ? null : lastChange.timestamp(),
                                log.highWaterMark(),
                                TableRows.uniform(log),
                                table.created().by(),
                                table.created().at(),
                                table.updated().by(),
                                table.updated().at()));
            });
        } catch (Violation e) {
            if (e.isOf("tables_schema")) {
                throw NamespaceRepository.gone(schema);
            }
            throw e.isOf("tables_name") ? nameTaken(table.name()) : e;
        }
    }

    boolean swap(TableState seen, TableChange change, List<Task> tasks) {
        Swap swap = new Swap(seen, change, tasks);
        // A data commit is small, and waits for no name that another transaction may be claiming.
        boolean isDataCommit = change.commit() != null && !change.changesMetadata();
        try {
            return isDataCommit ? dataCommits.apply(swap) : swaps.alone(swap);
        } catch (Violation e) {
            if (e.isOf("tables_not_ahead")) {
                throw StorageAhead.refusal(seen);
            }
            throw e.isOf("tables_name") ? nameTaken(change.after().name()) : e;
        }
    }

    boolean drop(TableDrop drop) {
        return sql.finds(
                DROP,
                TaskInserts.parameters(
                        drop.tasks(),
                        drop.fullName(),
                        drop.stamp().by(),
                        drop.stamp().at(),
                        drop.tableId(),
                        drop.revision(),
                        drop.tableId(),
                        drop.revision()));
    }

    void markPublished(UUID tableId, long version) {
        sql.update(
                "update tables set published_version = ? where id = ? and published_version < ? and latest_version >= ? and not storage_ahead",
                version,
                tableId,
                version,
                version);
    }

    private void claimLocation(Securable schema, TableState table) {
        Location location = table.storage().location();
        if (location == null) {
            return;
        }
        locations.lock();
        if (locations.overlapsTable(location) || (!table.isManaged() && locations.overlapsManagedArea(location))) {
            // A repeated create collides on both counts, and clients branch on the name.
            if (sql.finds(
                    "select from tables where schema_id = ? and name_key = ?",
                    schema.id(),
                    table.name().key())) {
                throw nameTaken(table.name());
            }
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " overlaps another table or managed storage. Tables must not nest or share a location.");
        }
    }

    static CatalogException nameTaken(Name name) {
        return ErrorKind.TABLE_EXISTS.error("A table named " + Text.quote(name) + " already exists in this schema.");
    }
}
