package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import jakarta.inject.Singleton;
import java.util.Map;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.model.PackedPolicyTooLargeException;

/** Vends STS sessions that reach one location. */
@Singleton
public record S3Vendor(Router router, Sessions sessions) {
    /** Fails as {@link #vend} would on the settings alone, without a call to the store. */
    public void requireVendable(Location location) {
        policy(router.forCaller(location), location, StorageOperation.READ_WRITE);
    }

    public StorageCredential vend(String caller, Location location, StorageOperation operation) {
        Route route = router.forCaller(location);
        try {
            Sessions.Session session =
                    sessions.get(new Sessions.Request(route, caller, policy(route, location, operation)));
            return new StorageCredential(
                    location,
                    operation,
                    session.expiry(),
                    Map.of(
                            "s3.access-key-id", session.keys().accessKeyId(),
                            "s3.secret-access-key", session.keys().secretAccessKey(),
                            "s3.session-token", session.keys().sessionToken()));
        } catch (PackedPolicyTooLargeException e) {
            throw SessionPolicy.tooLong(location);
        } catch (SdkException e) {
            throw StoreFailures.unavailable(location, e);
        }
    }

    private static String policy(Route route, Location location, StorageOperation operation) {
        ConfiguredStore store = route.store();
        return SessionPolicy.of(
                location,
                operation,
                route.role().arn().partition(),
                store.settings().kms().orElse(store.isAws()));
    }
}
