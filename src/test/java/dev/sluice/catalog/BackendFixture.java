package dev.sluice.catalog;

import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.TokenHash;
import dev.sluice.model.Location;
import dev.sluice.model.Task;
import java.util.List;
import java.util.UUID;

/**
 * What {@link DeltaBackendContract} needs besides the backend: ways to set up the data that a backend reads but other ports
 * write. {@link ServerFixture} does so through the ports of a running server.
 */
public interface BackendFixture {
    /** Of a kind that no worker takes, so that it stays queued. */
    Task TASK = Task.message("backend-contract", "subscriber", "payload");

    boolean isAuthenticationOn();

    /** How many of {@link #TASK} are stored for a table. */
    int queuedTasks(UUID tableId);

    void addPrincipal(String name, List<String> groups, boolean administrator);

    void disablePrincipal(String name);

    /** {@code expiresAt} is in milliseconds since the epoch, or null for never. */
    void addToken(String principal, UUID tokenId, TokenHash hash, Long expiresAt);

    void revokeToken(String principal, UUID tokenId);

    void setGrant(Target target, Securable.Kind kind, String grantee, Privilege privilege, boolean granted);

    void saveHookFile(CatalogName catalog, String name);

    void deleteHookFile(CatalogName catalog, String name);

    /** An export that has no version yet. {@code pinnedVersion} is null for one that follows the table. */
    void addExport(TableName table, UUID exportId, Location location, Long pinnedVersion);

    void advanceExport(UUID exportId, long version);

    void beginExportRemoval(TableName table, UUID exportId);

    void addStorageCredential(String name);

    void addExternalLocation(String name, Location url);

    /** Records that the table's published log has a version after its latest. */
    void markStorageAhead(TableName table);

    /** Called after each test, to remove what would disturb others. */
    default void cleanUp() {}
}
