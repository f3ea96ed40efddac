package dev.sluice.maintenance;

import dev.sluice.maintenance.cleanup.Checkpoints;
import dev.sluice.maintenance.cleanup.LogCleanup;
import dev.sluice.maintenance.cleanup.Vacuum;
import dev.sluice.maintenance.policy.Policies;
import dev.sluice.maintenance.rewrite.Rewrites;
import dev.sluice.maintenance.run.Progress;
import dev.sluice.maintenance.run.Run;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.maintenance.table.MaintainedTables;
import dev.sluice.model.CatalogException;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.TableState;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Opens a run's table and hands it to the run's operation. */
@Singleton
record Operations(
        MaintainedTables tables,
        Policies policies,
        Rewrites rewrites,
        Checkpoints checkpoints,
        Vacuum vacuum,
        LogCleanup logCleanup) {
    private interface Operation {
        void run(MaintainedTable table, Run run, Progress progress);
    }

    /** Publishes first, since only a published version can be checkpointed or lose its files. */
    void run(Run run, Progress progress) {
        MaintenanceOperation kind = run.request().operation();
        boolean automatic = run.request().automatic();
        if (automatic && tables.find(run.tableId()).map(policies::of).equals(Optional.of(MaintenancePolicy.OFF))) {
            throw CatalogException.invalid("The policy was switched off before the run began.");
        }
        Operation operation = switch (kind) {
            case COMPACT -> automatic ? this::rewriteByPolicy : rewrites::compact;
            case APPLY_DELETES -> automatic ? this::rewriteByPolicy : rewrites::applyDeletes;
            case CHECKPOINT -> checkpoints::run;
            case VACUUM -> vacuum::run;
            case CLEAN_LOG -> logCleanup::run;
        };
        TableState table = tables.published(run.tableId());
        if (kind.deletes()) {
            tables.requireDeletable(table, run.request());
        }
        operation.run(tables.open(table, kind), run, progress);
    }

    private void rewriteByPolicy(MaintainedTable table, Run run, Progress progress) {
        rewrites.rewrite(
                table,
                run,
                progress,
                policies.rewriteRules(table).selectionFor(run.request().operation()));
    }
}
