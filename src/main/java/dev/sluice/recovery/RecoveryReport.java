package dev.sluice.recovery;

import dev.sluice.access.Target.TableName;
import dev.sluice.model.Location;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a recovery did, or in a dry run would do. A table that needs nothing is in none of the lists. */
public record RecoveryReport(
        List<Recovered> recovered, List<Unregistered> unregistered, List<Registered> registered, List<Failure> failed) {

    public record Recovered(
            UUID tableId, TableName name, long fromVersion, long toVersion, List<StagedCommit> discarded) {}

    /** A table without a status has no row in the database. */
    public record Unregistered(
            UUID tableId,
            Location location,
            long latestVersion,
            @Nullable TableStatus status) {}

    public record Registered(
            UUID tableId, TableName name, Location location, long latestVersion, List<StagedCommit> discarded) {}

    /** A failure without a table is that of a storage root. */
    public record Failure(@Nullable UUID tableId, String reason) {}

    RecoveryReport() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
