package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.BindExternalLocation;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.UpdateExternalLocation;
import dev.sluice.access.StorageAction.UseExportRoot;
import dev.sluice.catalog.Listed;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The port that stores external locations. No URL overlaps another, or lies inside a table or managed storage. A taken name
 * is {@code ALREADY_EXISTS}, and anything just deleted {@code NOT_FOUND}.
 */
public interface LocationRegistry {
    void insert(Permit<BindExternalLocation> permit, ExternalLocation location);

    ExternalLocation describe(Permit<? extends StorageAction> permit);

    /** Up to {@code limit} external locations, in the order of their keys, after the given key. */
    List<Listed<ExternalLocation>> list(Permit<ListStorage> permit, String afterKey, int limit);

    /** Fails with {@code NOT_EMPTY} if a new URL would leave a table or a storage root uncovered. */
    ExternalLocation update(Permit<UpdateExternalLocation> permit, UnaryOperator<ExternalLocation> change);

    /** Unless forced, fails with {@code NOT_EMPTY} while it covers a table or a storage root. False if its URL has changed. */
    boolean delete(Permit<DeleteExternalLocation> permit, Location seenUrl);

    /** Whether an external location lies strictly below the permit's path. */
    boolean anyBelow(Permit<UseExportRoot> permit);
}
