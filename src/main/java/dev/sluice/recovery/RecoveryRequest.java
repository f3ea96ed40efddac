package dev.sluice.recovery;

import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator asks of a recovery.
 *
 * @param tableId if this and {@code tableName} are both null, every table is recovered
 * @param storageRoots searched in addition to those that the database knows
 */
public record RecoveryRequest(
        @Nullable UUID tableId,
        @Nullable TableName tableName,
        boolean dryRun,
        List<Registration> registrations,
        List<Location> storageRoots) {

    /** The name for a table that the database does not know as active. */
    public record Registration(UUID tableId, SchemaName schema, Name name) {}
}
