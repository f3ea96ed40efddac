package dev.sluice.storage.s3;

import dev.sluice.model.CloudIdentity;
import dev.sluice.storage.cloud.Leases;
import dev.sluice.storage.cloud.Leases.Lease;
import dev.sluice.storage.cloud.Route;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Assumes roles. */
final class Sessions {
    private static final Duration MAX_CHAINED_ROLE_LIFETIME = Duration.ofHours(1);
    private static final int MAX_NAME_LENGTH = 64;

    /**
     * Everything that a session depends on.
     *
     * @param policy null for the server's own session, which has all of the role's permissions
     */
    record Request(
            Route<ConfiguredS3> route,
            String caller,
            @Nullable String policy) {}

    private final Leases<Request, AwsSessionCredentials> sessions;

    Sessions(Clock clock) {
        sessions = new Leases<>(clock);
    }

    /** Fails with the SDK's own exceptions, once the server has an identity. */
    Lease<AwsSessionCredentials> get(Request request) {
        return sessions.get(request, () -> assume(request));
    }

    void forget(Request request) {
        sessions.forget(request);
    }

    /** The name shows in the store's access log. */
    private static String sessionName(String caller) {
        String name = "sluice-" + caller.replaceAll("[^\\w+=,.@-]", "_");
        return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
    }

    private static Lease<AwsSessionCredentials> assume(Request request) {
        ConfiguredS3 store = request.route().store();
        CloudIdentity role = request.route().identity();
        Duration wanted = store.settings().credentialLifetime();
        boolean capped =
                store.ownKeys() instanceof AwsSessionCredentials && wanted.compareTo(MAX_CHAINED_ROLE_LIFETIME) > 0;
        Credentials granted = store.clients()
                .sts()
                .assumeRole(call -> call.roleArn(IamRole.arnOf(role).text())
                        .externalId(role.externalId())
                        .roleSessionName(sessionName(request.caller()))
                        .policy(request.policy())
                        .durationSeconds((int) (capped ? MAX_CHAINED_ROLE_LIFETIME : wanted).toSeconds()))
                .credentials();
        return new Lease<>(
                AwsSessionCredentials.create(granted.accessKeyId(), granted.secretAccessKey(), granted.sessionToken()),
                granted.expiration());
    }
}
