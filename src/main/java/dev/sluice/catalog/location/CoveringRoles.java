package dev.sluice.catalog.location;

import dev.sluice.model.Location;
import dev.sluice.model.Role;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port that finds the IAM role of the external location that contains a path. Call it only after authorizing the access. */
public interface CoveringRoles {
    /** The role is null if the external location's credential has been deleted. */
    record Cover(String externalLocation, @Nullable Role role) {}

    Optional<Cover> over(Location location);
}
