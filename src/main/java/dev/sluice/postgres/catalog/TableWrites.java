package dev.sluice.postgres.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Securable;
import dev.sluice.catalog.TableCounters;
import dev.sluice.catalog.TableDrop;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.postgres.cache.ScopeCache;
import dev.sluice.postgres.catalog.Swaps.Swap;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.SecurableRepository;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import dev.sluice.postgres.sql.StatementBatchers;
import dev.sluice.postgres.tasks.TaskInserts;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The statements that change a table. Each stores the change and all that follows from it, or nothing. */
@Singleton
final class TableWrites {
    private static final String INSERT = """
            with changed as (
                insert into tables (
                    id, schema_id, status, name, name_key, owner, type, format, location, contract, columns, details,
                    revision, metadata_counter, latest_version, latest_timestamp, published_version, metadata_version,
                    metadata_timestamp, high_water_mark, uniform, created_by, created_at, updated_by, updated_at)
                values (
                    :table.id, :schemaId, :status, :name, :name_key, :table.owner, :storage.type, :storage.format,
                    :storage.location, :storage.contract, :columns, :details, :revision, :metadata_counter, 0,
                    :latest_timestamp, 0, :metadata_version, :metadata_timestamp, :high_water_mark, :uniform,
                    :table.created.by, :created_at, :updated_by, :updated_at)
                returning id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    /** The joins use {@code any} because that cannot be hashed, which makes the planner use the primary key. */
    private static final String DROP =
            """
            with asked as (
                select * from json_to_recordset(:drops::json)
                    as asked (id uuid, revision bigint, full_name text, dropped_by text, dropped_at bigint, tasks json)),
            kept as (
                update tables t
                set status = 'DROPPED', name_key = null, revision = t.revision + 1, dropped_name = a.full_name,
                    updated_by = a.dropped_by, dropped_at = a.dropped_at
                from asked a where t.id = any (array[a.id]) and t.revision = any (array[a.revision]) and t.type = 'MANAGED'
                returning a.id, a.tasks),
            forgotten as (
                delete from tables t using asked a
                where t.id = any (array[a.id]) and t.revision = any (array[a.revision]) and t.type <> 'MANAGED'
                returning a.id, a.tasks),
            once_managed as (delete from commits where table_id = any (array(select id from forgotten))),
            changed as (select * from kept union all select * from forgotten),
            """ + TaskInserts.queued("changed.tasks", "catalog_of(changed.id)") + "select count(*) from changed";

    /** In the order of the ids, so that two drops cannot deadlock. */
    private static final String LOCK = """
            select id, revision, latest_version, metadata_counter from tables where id = any (:ids::uuid[]) order by id for update
            """;

    private static final int DROPS_PER_STATEMENT = 100;

    private final Database database;
    private final LocationGuard locations;
    private final ScopeCache cache;
    private final Swaps swaps;
    private final Function<Swap, Boolean> dataCommits;

    TableWrites(Database database, LocationGuard locations, ScopeCache cache, StatementBatchers batchers) {
        this.database = database;
        this.locations = locations;
        this.cache = cache;
        this.swaps = new Swaps(database);
        this.dataCommits = batchers.ofWrites(swaps);
    }

    void insert(Securable schema, TableState table, List<Task> tasks) {
        try {
            database.run(() -> {
                claimLocation(schema, table);
                database.sql(INSERT)
                        .bindAll(TableRows.valuesWithMetadata(table))
                        .bind("table", table)
                        .bind("storage", table.storage())
                        .bind("schemaId", schema.id())
                        .bind("tasks", TaskInserts.json(tasks))
                        .execute();
            });
        } catch (Violation e) {
            throw explain(e, schema, table.name());
        }
    }

    boolean swap(TableState seen, TableChange change, List<Task> tasks) {
        // A stamp need not be secret, and the secure generator is behind a lock.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        Swap swap = new Swap(seen, change, tasks, cache.stampOf(seen), new UUID(random.nextLong(), random.nextLong()));
        // Only data commits are batched: they are small, and never wait for another transaction to claim a name.
        boolean isDataCommit = change.commit() != null && !change.changesMetadata();
        try {
            boolean stored = isDataCommit ? dataCommits.apply(swap) : swaps.alone(swap);
            if (stored && isDataCommit) {
                cache.committed(seen, change.after(), swap.stamp());
            } else if (stored) {
                cache.changed(seen.id());
            }
            return stored;
        } catch (Violation e) {
            if (e.isOf("tables_not_ahead")) {
                throw StorageAhead.refusal(seen);
            }
            throw e.isOf("tables_name") ? nameTaken(change.after().name()) : e;
        }
    }

    /** False if one has changed. Then others may have been dropped, and the caller's transaction must roll back. */
    boolean drop(List<TableDrop> drops) {
        for (int first = 0; first < drops.size(); first += DROPS_PER_STATEMENT) {
            List<TableDrop> batch = drops.subList(first, Math.min(drops.size(), first + DROPS_PER_STATEMENT));
            String rows = Json.write(batch.stream().map(TableWrites::row).toList());
            if (database.sql(DROP).bind("drops", rows).one(Long.class) < batch.size()) {
                return false;
            }
        }
        return true;
    }

    /** Until the caller's transaction ends. */
    Map<UUID, TableCounters> lock(Set<UUID> ids) {
        return database
                .sql(LOCK)
                .bind("ids", ids)
                .list(row -> Map.entry(
                        row.getObject(1, UUID.class),
                        new TableCounters(row.getLong(2), row.getLong(3), row.getLong(4))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static ObjectNode row(TableDrop drop) {
        return Json.object()
                .put("id", drop.tableId().toString())
                .put("revision", drop.revision())
                .put("full_name", drop.fullName())
                .put("dropped_by", drop.stamp().by())
                .put("dropped_at", drop.stamp().at())
                .set("tasks", TaskInserts.rows(drop.tasks()));
    }

    void markPublished(UUID tableId, long version) {
        database.sql("""
                update tables set published_version = :version
                where id = :tableId and published_version < :version and latest_version >= :version and not storage_ahead
                """).bind("tableId", tableId).bind("version", version).execute();
        cache.changed(tableId);
    }

    private void claimLocation(Securable schema, TableState table) {
        Location location = table.storage().location();
        if (location == null) {
            return;
        }
        locations.lock();
        if (locations.overlapsTable(location) || (!table.isManaged() && locations.overlapsManagedArea(location))) {
            // A repeated create conflicts in both name and location, and clients expect the error about the name.
            if (database.sql("select from tables where schema_id = :schemaId and name_key = :name.key")
                    .bind("schemaId", schema.id())
                    .bind("name", table.name())
                    .hasRows()) {
                throw nameTaken(table.name());
            }
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " overlaps another table or managed storage. Tables must not nest or share a location.");
        }
    }

    /** The client's error for a table that could not take this name in this schema. */
    static RuntimeException explain(Violation violation, Securable schema, Name name) {
        if (violation.isOf("tables_schema")) {
            return SecurableRepository.gone(schema);
        }
        return violation.isOf("tables_name") ? nameTaken(name) : violation;
    }

    static CatalogException nameTaken(Name name) {
        return ErrorKind.TABLE_EXISTS.error("A table named " + Text.quote(name) + " already exists in this schema.");
    }
}
