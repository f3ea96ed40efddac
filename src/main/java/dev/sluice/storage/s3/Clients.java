package dev.sluice.storage.s3;

import dev.sluice.storage.cloud.CloudStore;
import java.net.URI;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sts.StsClient;

/**
 * One store's SDK clients. The S3 client has no credentials, so a call without a session cannot fall back to the
 * server's identity.
 */
record Clients(SdkHttpClient http, AwsCredentialsProvider identity, StsClient sts, S3Client s3) {
    private static final int CONNECTIONS = 256;

    static Clients of(S3Settings.Store store) {
        SdkHttpClient http = Apache5HttpClient.builder()
                .maxConnections(CONNECTIONS)
                .connectionTimeout(store.timeout())
                .connectionAcquisitionTimeout(store.timeout())
                .socketTimeout(store.timeout())
                .build();
        AwsCredentialsProvider identity = identity(store);
        StsClient sts = configure(
                        StsClient.builder(), store, store.stsEndpoint().or(store::endpoint))
                .httpClient(http)
                .credentialsProvider(identity)
                .build();
        S3Client s3 = configure(S3Client.builder(), store, store.endpoint())
                .httpClient(http)
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .forcePathStyle(store.pathStyle().orElse(store.endpoint().isPresent()))
                .crossRegionAccessEnabled(store.endpoint().isEmpty())
                // Many S3-compatible stores know MD5 and none of the newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .build();
        return new Clients(http, identity, sts, s3);
    }

    void close() {
        s3.close();
        sts.close();
        http.close();
    }

    private static <B extends AwsClientBuilder<B, ?>> B configure(
            B builder, S3Settings.Store store, Optional<URI> endpoint) {
        endpoint.ifPresent(builder::endpointOverride);
        return builder.region(Region.of(store.region()))
                .overrideConfiguration(calls -> calls.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(CloudStore.ATTEMPTS)
                                .retryOnException(S3Failures::isConflict)
                                .build())
                        .apiCallAttemptTimeout(store.timeout())
                        .apiCallTimeout(store.timeout().multipliedBy(CloudStore.ATTEMPTS)));
    }

    private static AwsCredentialsProvider identity(S3Settings.Store store) {
        if (store.accessKeyId().isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        return StaticCredentialsProvider.create(AwsBasicCredentials.create(
                store.accessKeyId().get(), store.secretAccessKey().orElseThrow()));
    }
}
