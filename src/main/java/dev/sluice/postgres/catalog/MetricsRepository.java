package dev.sluice.postgres.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.MetricsReport;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/** The most recent metrics reports of each table. */
@Singleton
class MetricsRepository implements PanacheRepositoryBase<MetricsRow, Long> {
    private static final String OUTDATED =
            "delete from MetricsRow where tableId = ?1 and id <= (select r.id from MetricsRow r where r.tableId = ?1 order by r.id desc limit 1 offset "
                    + DeltaBackend.REPORTS_KEPT + ")";

    private final Database database;

    MetricsRepository(Database database) {
        this.database = database;
    }

    void add(UUID tableId, MetricsReport report) {
        MetricsRow row = new MetricsRow();
        row.tableId = tableId;
        row.receivedAt = report.receivedTime();
        row.report = Json.write(report.report());
        try {
            database.run(() -> {
                persistAndFlush(row);
                delete(OUTDATED, tableId);
            });
        } catch (Violation e) {
            throw e.isOf("metrics_reports_table")
                    ? ErrorKind.NO_SUCH_TABLE.error("The table has just been deleted.")
                    : e;
        }
    }

    List<MetricsReport> recent(UUID tableId) {
        return database.transaction(() ->
                find("tableId = ?1 order by id desc", tableId).range(0, DeltaBackend.REPORTS_KEPT - 1).list().stream()
                        .map(row -> new MetricsReport(row.receivedAt, Json.read(row.report, JsonNode.class)))
                        .toList());
    }
}
