package dev.sluice.maintenance;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.UpkeepAction.MaintainTable;
import dev.sluice.access.UpkeepAction.ReadMaintenance;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Redaction;
import dev.sluice.log.read.TableProperties;
import dev.sluice.maintenance.run.Run;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.maintenance.run.RunStore;
import dev.sluice.maintenance.table.MaintainedTables;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Iterator;
import java.util.UUID;

/** Queues and shows maintenance runs. {@link RunHandler} does them. */
@Singleton
public record Runs(Gate gate, RunStore store, MaintainedTables tables) {
    private static final int MAX_UNFINISHED = 100;

    public Run queue(Caller caller, Target table, RunRequest request) {
        UUID id = UUID.randomUUID();
        Duration retention = request.retention();
        Permit<MaintainTable> permit = gate.admit(
                caller,
                new MaintainTable(
                        table,
                        id,
                        request.operation(),
                        request.dryRun(),
                        request.force(),
                        retention == null ? null : retention.toSeconds()));
        tables.requireMaintainable(permit.table());
        if (request.operation().deletes()) {
            request.retentionUnder(TableProperties.of(permit.table().metadata()));
        }
        if (store.unfinished(permit.table().id()).size() >= MAX_UNFINISHED) {
            throw CatalogException.invalid(
                    "The table already has " + MAX_UNFINISHED + " unfinished maintenance runs. Wait for them.");
        }
        return store.insert(permit, request, RunHandler.task(id))
                .orElseThrow(() -> ErrorKind.NO_SUCH_TABLE.error("The table has been dropped."));
    }

    public Run get(Caller caller, Target table, UUID id) {
        Permit<ReadMaintenance> permit = gate.admit(caller, new ReadMaintenance(table));
        return store.find(permit, id)
                .map(run -> run.redacted(Redaction.of(gate, permit)))
                .orElseThrow(() -> ErrorKind.NOT_FOUND.error("The table has no maintenance run " + id + "."));
    }

    /** Newest first. */
    public Iterator<Run> list(Caller caller, Target table, long beforePosition) {
        Permit<ReadMaintenance> permit = gate.admit(caller, new ReadMaintenance(table));
        Redaction redaction = Redaction.of(gate, permit);
        return Batches.<Run>all(
                        last -> store.list(permit, last == null ? beforePosition : last.position(), Batches.SIZE))
                .map(run -> run.redacted(redaction))
                .iterator();
    }
}
