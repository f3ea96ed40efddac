package dev.sluice.maintenance.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Caller;
import dev.sluice.catalog.commit.CommitCoordinator;
import dev.sluice.log.write.ServerCommit;
import dev.sluice.maintenance.run.Run;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.DatabaseClock;
import jakarta.inject.Singleton;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Commits for a maintenance run, in the name of the server. */
@Singleton
public record MaintenanceCommits(CommitCoordinator coordinator, ObjectStores stores, DatabaseClock clock) {
    /**
     * Proposes the version after the table's latest, and returns false if a writer took it first. After a failure that is
     * not a refusal, the commit may have been stored.
     *
     * @param actions the actions after the {@code commitInfo}, given the present time
     */
    public boolean tryCommit(TableState table, Run run, LongFunction<Stream<ObjectNode>> actions) {
        MaintenanceOperation operation = run.request().operation();
        ServerCommit commit = new ServerCommit(stores.open(table), table, clock.millis());
        ObjectNode info = commit.commitInfo(run.created().by(), nameInHistory(operation));
        info.withObjectProperty("operationParameters").put("run", run.id().toString());
        info.withObjectProperty("tags").put(MaintenanceOperation.COMMIT_TAG, operation.toString());
        return commit.propose(coordinator, Caller.SYSTEM, MetadataEdit.NONE, info, actions.apply(commit.now()));
    }

    /** Delta's own name for the work, where it has one. */
    private static String nameInHistory(MaintenanceOperation operation) {
        return switch (operation) {
            case COMPACT -> "OPTIMIZE";
            case APPLY_DELETES -> "REORG";
            default -> operation.name().replace('_', ' ');
        };
    }
}
