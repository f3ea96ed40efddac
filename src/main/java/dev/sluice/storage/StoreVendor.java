package dev.sluice.storage;

import dev.sluice.access.Permit;
import dev.sluice.catalog.CredentialVendor;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;

/** Hands each request for a credential to the kind of store that holds its location. */
@Singleton
@DefaultBean
final class StoreVendor implements CredentialVendor {
    /** Local disk needs no credential, but some clients refuse one that has no expiry. */
    private static final Duration LOCAL_LIFETIME = Duration.ofHours(1);

    private final Clock clock;

    StoreVendor(Clock clock) {
        this.clock = clock;
    }

    @Override
    public StorageCredential vend(Permit<?> permit, Location location, StorageOperation operation) {
        if (!location.isLocal()) {
            throw ErrorKind.NOT_IMPLEMENTED.error("Sluice does not vend credentials for " + location.scheme()
                    + ":// locations. Give the engine its own.");
        }
        return new StorageCredential(location, operation, clock.instant().plus(LOCAL_LIFETIME), Map.of());
    }
}
