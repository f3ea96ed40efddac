package dev.sluice.catalog.location;

import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port that finds the identity of the external location that contains a path. Call it only after authorizing the access. */
public interface CoveringIdentities {
    /** The identity is null if the external location has no credential. */
    record Cover(String externalLocation, @Nullable CloudIdentity identity) {}

    Optional<Cover> over(Location location);
}
