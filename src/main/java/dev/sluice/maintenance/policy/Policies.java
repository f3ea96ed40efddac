package dev.sluice.maintenance.policy;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.commit.RecentAdoptions;
import dev.sluice.maintenance.MaintenanceSettings;
import dev.sluice.maintenance.run.RunStore;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.model.CatalogException;
import dev.sluice.model.MaintenancePolicy;
import jakarta.inject.Singleton;
import java.util.List;

/** Finds the policy that applies to a table, and what it has in store for the table. */
@Singleton
public final class Policies {
    private final DeltaBackend backend;
    private final RunStore runs;
    private final RecentAdoptions adoptions;
    private final MaintenanceSettings settings;

    Policies(DeltaBackend backend, RunStore runs, RecentAdoptions adoptions, MaintenanceSettings settings) {
        if (settings.quietPeriod().isNegative() || settings.pollInterval().toMillis() < 1) {
            throw CatalogException.invalid("SLUICE_MAINTENANCE_QUIET_PERIOD must not be negative,"
                    + " and SLUICE_MAINTENANCE_POLL_INTERVAL must be at least a millisecond.");
        }
        this.backend = backend;
        this.runs = runs;
        this.adoptions = adoptions;
        this.settings = settings;
    }

    public MaintenancePolicy of(Permit<?> table) {
        return MaintenancePolicy.in(table.table().metadata().properties())
                .or(() -> MaintenancePolicy.in(
                        backend.describe(table, Securable.Kind.SCHEMA).properties()))
                .or(() -> MaintenancePolicy.in(
                        backend.describe(table, Securable.Kind.CATALOG).properties()))
                .orElse(MaintenancePolicy.OFF);
    }

    /** What the policy {@code auto} will do if no writer commits meanwhile, the earliest first. */
    public List<Schedule.Step> nextSteps(MaintainedTable table) {
        long firstVacuum = adoptions.vacuumRefusedUntil(table.state()).orElse(0L);
        return new Schedule(table, rewriteRules(table), runs.lastAutomatic(table.id()), firstVacuum, settings).steps();
    }

    public RewriteRules rewriteRules(MaintainedTable table) {
        return new RewriteRules(table, settings);
    }
}
