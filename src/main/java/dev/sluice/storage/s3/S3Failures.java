package dev.sluice.storage.s3;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.storage.cloud.StoreFailures;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.sts.model.StsException;

/** Reads the SDK's exceptions. */
final class S3Failures {
    private static final Set<String> STALE_SESSION = Set.of("ExpiredToken", "InvalidToken");
    private static final Set<String> UNKNOWN_KEYS =
            Set.of("SignatureDoesNotMatch", "InvalidAccessKeyId", "InvalidClientTokenId");

    private S3Failures() {}

    static CatalogException unavailable(Location location, RuntimeException failure) {
        if (!(failure instanceof AwsServiceException reply) || reply.isThrottlingException() || isConflict(reply)) {
            return StoreFailures.unreachable(location, failure);
        }
        if (UNKNOWN_KEYS.contains(String.valueOf(code(reply)))) {
            return StoreFailures.unknownKeys(location, reply.statusCode(), code(reply), reply);
        }
        return reply instanceof StsException
                ? StoreFailures.noToken(
                        location, "did not let the server assume its role", reply.statusCode(), code(reply), reply)
                : StoreFailures.replied(location, reply.statusCode(), code(reply), reply);
    }

    /** S3 answers so when another write to the key overtakes a conditional PUT, and asks for a retry. */
    static boolean isConflict(Throwable failure) {
        return failure instanceof S3Exception reply && "ConditionalRequestConflict".equals(code(reply));
    }

    static boolean maySpoilSession(Throwable failure) {
        return failure instanceof S3Exception reply
                && (reply.statusCode() == 403 || STALE_SESSION.contains(String.valueOf(code(reply))));
    }

    private static @Nullable String code(AwsServiceException reply) {
        return reply.awsErrorDetails() == null ? null : reply.awsErrorDetails().errorCode();
    }
}
