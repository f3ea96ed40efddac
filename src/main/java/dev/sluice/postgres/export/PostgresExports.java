package dev.sluice.postgres.export;

import dev.sluice.access.ExportAction;
import dev.sluice.access.ExportAction.CreateExport;
import dev.sluice.access.ExportAction.DeleteExport;
import dev.sluice.access.Permit;
import dev.sluice.export.Cursor;
import dev.sluice.export.Export;
import dev.sluice.export.ExportFormat;
import dev.sluice.export.ExportLedger;
import dev.sluice.export.ExportStatus;
import dev.sluice.export.ExportStore;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.LocationGuard;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.tasks.TaskInserts;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** Stores exports and their cursors. */
@Singleton
@DefaultBean
final class PostgresExports implements ExportStore, ExportLedger {
    private static final String COLUMNS = """
            e.id, e.table_id, e.name, e.format, e.location, e.beside, e.pinned_version, e.created_by, e.created_at, e.removing,
            e.revision, e.first_version, e.exported_version, e.files_done, e.reader_features, e.error, e.stopped, e.failures
            """;
    private static final String STATUSES =
            "select " + COLUMNS + ", null as memo, t.latest_version from exports e join tables t on t.id = e.table_id ";

    private static final String INSERT = """
            with changed as (update tables set revision = revision + 1 where id = ? and status = 'ACTIVE' returning id),
            inserted as (
                insert into exports (id, table_id, name, name_key, format, location, beside, pinned_version, first_version, created_by, created_at)
                select ?, id, ?, ?, ?, ?, ?, ?::bigint, ?, ?, ? from changed),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String BEGIN_REMOVAL = """
            with changed as (update exports set removing = true, revision = revision + 1 where id = ? and table_id = ? returning table_id as id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String MOVE = """
            update exports
            set revision = revision + 1, first_version = ?, exported_version = ?, files_done = ?, reader_features = ?,
                memo = case when ? then memo else ? end, error = ?, stopped = ?, failures = ?
            where id = ? and revision = ?
            """;

    private final Sql sql;
    private final LocationGuard locations;

    PostgresExports(Sql sql, LocationGuard locations) {
        this.sql = sql;
        this.locations = locations;
    }

    @Override
    public List<ExportStatus> list(Permit<? extends ExportAction> permit) {
        return sql.query(
                STATUSES + "where e.table_id = ? order by e.name_key",
                PostgresExports::status,
                permit.table().id());
    }

    @Override
    public boolean insert(Permit<CreateExport> permit, Export export, Task first) {
        Export.Plan plan = export.plan();
        UUID tableId = permit.table().id();
        return sql.transaction(() -> {
            locations.lock();
            if (sql.finds(
                    "select from exports where table_id = ? and name_key = ?",
                    tableId,
                    export.name().key())) {
                return false;
            }
            requireFree(tableId, plan);
            return sql.finds(
                    INSERT,
                    TaskInserts.parameters(
                            List.of(first),
                            tableId,
                            export.id(),
                            export.name().text(),
                            export.name().key(),
                            plan.format().name(),
                            plan.location().toString(),
                            plan.beside(),
                            plan.pinnedVersion(),
                            export.cursor().firstVersion(),
                            export.created().by(),
                            export.created().at()));
        });
    }

    @Override
    public void beginRemoval(Permit<DeleteExport> permit, UUID exportId, Task removal) {
        sql.finds(
                BEGIN_REMOVAL,
                TaskInserts.parameters(
                        List.of(removal), exportId, permit.table().id()));
    }

    @Override
    public Optional<Export> find(UUID exportId) {
        return sql.first(
                "select " + COLUMNS + ", e.memo from exports e where e.id = ?", PostgresExports::export, exportId);
    }

    @Override
    public boolean move(Export seen, Cursor cursor) {
        Cursor.Failure failure = cursor.failure();
        // The memo holds the schema, which a data commit should not rewrite.
        boolean sameMemo = Objects.equals(cursor.memo(), seen.cursor().memo());
        return sql.update(
                        MOVE,
                        cursor.firstVersion(),
                        cursor.version(),
                        cursor.filesDone(),
                        cursor.readerFeatures().toArray(String[]::new),
                        sameMemo,
                        sameMemo ? null : cursor.memo(),
                        failure == null ? null : failure.message(),
                        failure != null && failure.stopped(),
                        failure == null ? 0 : failure.failures(),
                        seen.id(),
                        seen.revision())
                > 0;
    }

    @Override
    public void forget(UUID exportId) {
        sql.update("delete from exports where id = ?", exportId);
    }

    @Override
    public List<ExportStatus> all() {
        return sql.query(STATUSES, PostgresExports::status);
    }

    private void requireFree(UUID tableId, Export.Plan plan) {
        if (plan.beside()) {
            if (sql.finds("select from exports where table_id = ? and beside", tableId)) {
                throw CatalogException.invalid("The table already has an export beside it. Give this one a location.");
            }
        } else if (locations.overlapsTable(plan.location()) || locations.overlapsManagedArea(plan.location())) {
            throw CatalogException.invalid("The location " + Text.quote(plan.location())
                    + " overlaps a table, an export or managed storage. Choose an unused one.");
        }
    }

    private static ExportStatus status(ResultSet row) throws SQLException {
        return new ExportStatus(export(row), row.getLong("latest_version"));
    }

    private static Export export(ResultSet row) throws SQLException {
        String error = row.getString("error");
        return new Export(
                row.getObject("id", UUID.class),
                row.getObject("table_id", UUID.class),
                new Name(row.getString("name")),
                new Export.Plan(
                        ExportFormat.valueOf(row.getString("format")),
                        Location.parse(row.getString("location")),
                        row.getBoolean("beside"),
                        row.getObject("pinned_version", Long.class)),
                Rows.created(row),
                new Cursor(
                        row.getLong("first_version"),
                        row.getObject("exported_version", Long.class),
                        row.getLong("files_done"),
                        Rows.texts(row, "reader_features"),
                        row.getString("memo"),
                        error == null
                                ? null
                                : new Cursor.Failure(error, row.getBoolean("stopped"), row.getInt("failures"))),
                row.getBoolean("removing"),
                row.getLong("revision"));
    }
}
