package dev.sluice.maintenance;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.UpkeepAction.ReadTableHealth;
import dev.sluice.catalog.Redaction;
import dev.sluice.maintenance.cleanup.Vacuum;
import dev.sluice.maintenance.policy.Policies;
import dev.sluice.maintenance.policy.Schedule;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.maintenance.table.MaintainedTables;
import dev.sluice.model.CatalogException;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.TableState;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Works out a table's health from its log and a listing of its files, while the caller waits. */
@Singleton
public record HealthChecks(
        Gate gate, MaintainedTables tables, Vacuum vacuum, Policies policies, MaintenanceSettings settings) {
    private static final long MAX_COMMITS = 2000;
    private static final long MAX_FILES = 100_000;

    public Health of(Caller caller, Target name) {
        Permit<ReadTableHealth> permit = gate.admit(caller, new ReadTableHealth(name));
        TableState state = tables.current(permit.table().id());
        Redaction redaction = Redaction.of(gate, permit);
        return redaction.reading(() -> of(permit, tables.open(state), redaction));
    }

    private Health of(Permit<ReadTableHealth> permit, MaintainedTable table, Redaction redaction) {
        List<String> advice = new ArrayList<>();
        for (MaintenanceOperation operation : MaintenanceOperation.values()) {
            table.obstacleTo(operation).ifPresent(advice::add);
        }
        if (table.inventory().backlogBytes() > settings.runBudgetBytes()) {
            advice.add("More data needs rewriting than the " + settings.runBudgetMib()
                    + " MiB of one run. The server takes"
                    + " several runs for it. Spark's OPTIMIZE, from Delta 4.5 on, can use a cluster.");
        }
        if (!table.metadata().clusteringColumns().isEmpty()) {
            advice.add(
                    "The server merges files without clustering them. Spark's OPTIMIZE, from Delta 4.5 on, clusters them.");
        }
        long stamped = table.state().log().latest().timestamp();
        if (table.isInFuture(stamped)) {
            advice.add("The latest commit is stamped " + Instant.ofEpochMilli(stamped) + ", in the future. Until then,"
                    + " runs and the policy go by the modification times of the log's files.");
        }
        Long reclaimable =
                table.obstacleTo(MaintenanceOperation.VACUUM).isEmpty() ? reclaimable(table, advice, redaction) : null;
        MaintenancePolicy policy = policies.of(permit);
        List<Schedule.Step> next = policy == MaintenancePolicy.AUTO ? policies.nextSteps(table) : List.of();
        return new Health(table.version(), table.inventory(), reclaimable, policy, next, advice);
    }

    private @Nullable Long reclaimable(MaintainedTable table, List<String> advice, Redaction redaction) {
        try {
            if (table.inventory().files().files() <= MAX_FILES) {
                tables.requireDeletable(table.state(), RunRequest.byPolicy(MaintenanceOperation.VACUUM));
                OptionalLong bytes = vacuum.reclaimableBytes(table, MAX_COMMITS);
                if (bytes.isPresent()) {
                    return bytes.getAsLong();
                }
            }
            advice.add("The table is too large to find its reclaimable bytes here. A dry run of vacuum finds them.");
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            advice.add("A vacuum would be refused. " + redaction.message(e.getMessage()));
        }
        return null;
    }
}
