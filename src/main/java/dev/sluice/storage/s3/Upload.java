package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.cloud.CloudStore;
import java.time.Duration;
import java.util.function.Consumer;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** One PUT, which S3 applies whole or not at all. */
record Upload(Bucket bucket, Location file, Content content) {
    private static final int PRECONDITION_FAILED = 412;

    void replacing() {
        bucket.call((s3, session) -> send(s3, session.toBuilder(), request -> {}));
    }

    boolean ifAbsent() {
        return sendIf(request -> request.ifNoneMatch("*"));
    }

    void ifMatches(String etag) {
        sendIf(request -> request.ifMatch(etag));
    }

    private boolean sendIf(Consumer<PutObjectRequest.Builder> condition) {
        return bucket.call((s3, session) -> {
            AwsRequestOverrideConfiguration.Builder options = session.toBuilder();
            if (!bucket.store().isAws()) {
                // MinIO drops the connection after a 412, which would fail the next call that reused it.
                options.putHeader("Connection", "close");
            }
            try {
                return send(s3, options, condition);
            } catch (S3Exception e) {
                if (e.statusCode() == PRECONDITION_FAILED) {
                    return false;
                }
                throw e;
            }
        });
    }

    private boolean send(
            S3Client s3,
            AwsRequestOverrideConfiguration.Builder options,
            Consumer<PutObjectRequest.Builder> condition) {
        Duration attempt = bucket.store().timeoutFor(content);
        options.apiCallAttemptTimeout(attempt).apiCallTimeout(attempt.multipliedBy(CloudStore.ATTEMPTS));
        try (UploadSource source = new UploadSource(content)) {
            s3.putObject(
                    request -> request.bucket(bucket.name())
                            .key(file.key())
                            .applyMutation(condition)
                            .overrideConfiguration(options.build()),
                    RequestBody.fromContentProvider(source, content.size(), "application/octet-stream"));
            return true;
        }
    }
}
