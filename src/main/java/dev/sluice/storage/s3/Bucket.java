package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Makes calls to the bucket of a location, and turns their failures into ours.
 *
 * @param renewKeys has the next call get new keys, because these may have been revoked
 */
record Bucket(Location location, ConfiguredS3 store, Supplier<AwsCredentials> keys, Runnable renewKeys) {
    interface Call<T> {
        /** The request must take {@code session} as its override configuration. */
        T make(S3Client s3, AwsRequestOverrideConfiguration session);
    }

    String name() {
        return location.bucket();
    }

    <T> T call(Call<T> call) {
        try {
            AwsRequestOverrideConfiguration session = AwsRequestOverrideConfiguration.builder()
                    .credentialsProvider(StaticCredentialsProvider.create(keys.get()))
                    .build();
            return call.make(store.clients().s3(), session);
        } catch (SdkException | UncheckedIOException e) {
            if (S3Failures.maySpoilSession(e)) {
                renewKeys.run();
            }
            throw S3Failures.unavailable(location, e);
        }
    }
}
