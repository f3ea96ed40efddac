package dev.sluice.storage.azure;

import com.azure.core.util.Context;
import com.azure.storage.common.sas.SasProtocol;
import com.azure.storage.file.datalake.DataLakeServiceClient;
import com.azure.storage.file.datalake.models.UserDelegationKey;
import com.azure.storage.file.datalake.sas.DataLakeServiceSasSignatureValues;
import com.azure.storage.file.datalake.sas.PathSasPermission;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.cloud.Leases;
import dev.sluice.storage.cloud.Leases.Lease;
import dev.sluice.storage.cloud.Route;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** Makes user-delegation SAS for directories. There is no fallback to one for the container, which would reach every table. */
final class Signatures {
    /** Azure's clock may be behind ours. */
    private static final Duration BACKDATING = Duration.ofMinutes(5);

    private record Request(Route<ConfiguredAzure> route, Location directory, StorageOperation operation) {}

    private final Leases<Route<ConfiguredAzure>, UserDelegationKey> keys;
    private final Leases<Request, String> signatures;
    private final Clock clock;

    Signatures(Clock clock) {
        this.keys = new Leases<>(clock);
        this.signatures = new Leases<>(clock);
        this.clock = clock;
    }

    Lease<String> get(Route<ConfiguredAzure> route, Location directory, StorageOperation operation) {
        Request request = new Request(route, directory, operation);
        return signatures.get(request, () -> sign(request));
    }

    private Lease<String> sign(Request request) {
        Route<ConfiguredAzure> route = request.route();
        ConfiguredAzure store = route.store();
        Lease<UserDelegationKey> key = keys.get(route, () -> newKey(route, request.directory()));
        // A SAS dies with its key.
        Instant expiry = Collections.min(List.of(now().plus(store.settings().credentialLifetime()), key.expiry()));
        // Delta's log store renames, for which Hadoop expects the permission to move.
        PathSasPermission permissions =
                PathSasPermission.parse(request.operation() == StorageOperation.READ ? "rl" : "racwdlm");
        DataLakeServiceSasSignatureValues values = new DataLakeServiceSasSignatureValues(utc(expiry), permissions)
                .setStartTime(utc(now().minus(BACKDATING)))
                .setProtocol(SasProtocol.HTTPS_ONLY);
        String sas = store.clientsOf(route.identity())
                .lake()
                .getFileSystemClient(store.container())
                .getDirectoryClient(request.directory().key())
                .generateUserDelegationSas(values, key.value(), store.account(), Context.NONE);
        return new Lease<>(sas, expiry);
    }

    /** Azure throttles these requests. A key is used for half its life, so it outlives what it signs. */
    private Lease<UserDelegationKey> newKey(Route<ConfiguredAzure> route, Location directory) {
        Instant expiry =
                now().plus(route.store().settings().credentialLifetime().multipliedBy(2));
        DataLakeServiceClient lake = route.store().clientsOf(route.identity()).lake();
        UserDelegationKey key = AzureFailures.call(
                directory, () -> lake.getUserDelegationKey(utc(now().minus(BACKDATING)), utc(expiry)));
        return new Lease<>(key, key.getSignedExpiry().toInstant());
    }

    /** A SAS counts in whole seconds. */
    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
