package dev.sluice.overview;

import dev.sluice.access.DiscoveryAction.ReadOverview;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The port that finds the entries of an overview, whoever may see them. */
public interface OverviewStore {

    /**
     * A table or a catalog on which there is something to say.
     *
     * @param subject the export, action or operation that is meant, or else empty
     */
    record Finding(UUID objectId, long metadataBytes, String subject) {}

    /** For {@link Topic#CHANGED_LATELY}, the latest first. */
    List<Finding> find(Permit<ReadOverview> permit, Topic topic, int limit);

    /** The scope of a catalog or an active table, for the permit's principal. */
    Optional<Scope> scopeOf(Permit<ReadOverview> permit, UUID objectId);
}
