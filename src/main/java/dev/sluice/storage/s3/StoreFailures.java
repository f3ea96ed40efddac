package dev.sluice.storage.s3;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sts.model.StsException;

/** Translates a store's failures. None is the caller's fault, so none may become a 4xx. */
final class StoreFailures {
    private StoreFailures() {}

    static CatalogException unavailable(Location location, RuntimeException failure) {
        String store = "The store of " + Text.quote(location);
        if (!(failure instanceof AwsServiceException reply)
                || reply.statusCode() >= 500
                || reply.isThrottlingException()) {
            return ErrorKind.UNAVAILABLE.error(store + " is busy or unreachable. Try again shortly.", failure);
        }
        String problem =
                failure instanceof StsException ? " did not let the server assume its role (" : " refused the server (";
        return ErrorKind.UNAVAILABLE.error(
                store + problem + code(reply) + "). Check the store's settings and the role's policies.", failure);
    }

    /** The store's own message stays in the log: it may name the server's identity. */
    static String code(AwsServiceException reply) {
        String code =
                reply.awsErrorDetails() == null ? null : reply.awsErrorDetails().errorCode();
        return code == null ? "status " + reply.statusCode() : code;
    }
}
