package dev.sluice.catalog.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.DeltaAction.ReportMetrics;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.model.CatalogException;
import dev.sluice.model.MetricsReport;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps what writers report about their recent commits. */
@Singleton
public record TableMetrics(Gate gate, DeltaBackend backend, Clock clock) {
    public void report(Caller caller, TableName table, UUID tableId, @Nullable JsonNode report) {
        Permit<ReportMetrics> permit = gate.admit(caller, new ReportMetrics(table));
        UUID actualId = permit.table().requireDelta().id();
        if (!actualId.equals(tableId)) {
            throw CatalogException.invalid("table-id is " + tableId + ", but the table " + Text.quote(table)
                    + " has the id " + actualId + ".");
        }
        if (report != null) {
            backend.addReport(permit, new MetricsReport(clock.millis(), report));
        }
    }

    public List<MetricsReport> recent(Caller caller, TableName table) {
        return backend.reports(gate.admit(caller, new ReadTable(table)));
    }
}
