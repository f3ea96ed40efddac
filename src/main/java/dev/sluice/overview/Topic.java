package dev.sluice.overview;

import dev.sluice.access.Action;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.ExportAction;
import dev.sluice.access.HookAction;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction;

/** What an entry of the overview says about its table or catalog. */
public enum Topic {
    /** The table's published log has commits that the database does not know. */
    STORAGE_AHEAD,
    STOPPED_EXPORT,
    FAILING_EXPORT,
    /** The latest run of one of the catalog's actions has failed. */
    FAILING_HOOK,
    /** The table's latest maintenance run has failed. */
    FAILED_MAINTENANCE,
    /** The policy's last check has found a thousand small files or more. */
    SMALL_FILES,
    UNREADABLE_LOG,
    CHANGED_LATELY;

    /** The action that would tell a caller the same. */
    Action readOn(Scope scope) {
        CatalogName catalog = new CatalogName(scope.get(Kind.CATALOG).name());
        if (this == FAILING_HOOK) {
            return new HookAction.ReadHooks(catalog);
        }
        TableName table =
                catalog.schema(scope.get(Kind.SCHEMA).name()).table(scope.leaf().name());
        return switch (this) {
            case STOPPED_EXPORT, FAILING_EXPORT -> new ExportAction.ReadExports(table);
            case FAILED_MAINTENANCE -> new UpkeepAction.ReadMaintenance(table);
            case SMALL_FILES -> new UpkeepAction.ReadTableHealth(table);
            default -> new DeltaAction.ReadTable(table);
        };
    }
}
