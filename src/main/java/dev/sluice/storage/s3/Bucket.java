package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import java.io.UncheckedIOException;
import java.util.Set;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Makes calls to the bucket of a location under the server's session, and turns their failures into ours. */
record Bucket(Location location, Route route, Sessions sessions) {
    private static final Set<String> STALE_SESSION = Set.of("ExpiredToken", "InvalidToken");

    interface Call<T> {
        /** The request must take {@code session} as its override configuration. */
        T make(S3Client s3, AwsRequestOverrideConfiguration session);
    }

    String name() {
        return location.bucket();
    }

    <T> T call(Call<T> call) {
        Sessions.Request request = new Sessions.Request(route, "server", null);
        try {
            AwsRequestOverrideConfiguration session = AwsRequestOverrideConfiguration.builder()
                    .credentialsProvider(StaticCredentialsProvider.create(
                            sessions.get(request).keys()))
                    .build();
            return call.make(route.store().clients().s3(), session);
        } catch (SdkException | UncheckedIOException e) {
            if (e instanceof S3Exception reply
                    && (reply.statusCode() == 403 || STALE_SESSION.contains(StoreFailures.code(reply)))) {
                // The session may have been revoked, and the next call gets a new one.
                sessions.forget(request);
            }
            throw StoreFailures.unavailable(location, e);
        }
    }
}
