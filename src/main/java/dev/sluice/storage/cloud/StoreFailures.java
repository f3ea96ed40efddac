package dev.sluice.storage.cloud;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.StorePermission;
import org.jspecify.annotations.Nullable;

/**
 * Words a store's failures. None is the caller's fault, so none may become a 4xx. The store's own message stays in the log,
 * because it may name the server's identity.
 */
public final class StoreFailures {
    private StoreFailures() {}

    /** For a failure without a reply. One of our own, which a library has wrapped, is passed on as it is. */
    public static CatalogException unreachable(Location location, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CatalogException own) {
                return own;
            }
        }
        return ErrorKind.UNAVAILABLE.error(storeOf(location) + " is busy or unreachable. Try again shortly.", failure);
    }

    public static CatalogException replied(Location location, int status, @Nullable String code, Throwable reply) {
        Throwable cause = status == 401 || status == 403 ? new AccessDenied(reply) : reply;
        return isTransient(status)
                ? unreachable(location, reply)
                : refusal(location, "refused the server", status, code, cause);
    }

    /**
     * For the reply of a service that issues tokens.
     *
     * @param what such as "did not let the server assume its role"
     */
    public static CatalogException noToken(
            Location location, String what, int status, @Nullable String code, Throwable reply) {
        return isTransient(status)
                ? unreachable(location, reply)
                : refusal(location, what, status, code, new AccessDenied(reply, StorePermission.VEND));
    }

    /** Its cause is no {@link AccessDenied}, because no permission would help. */
    public static CatalogException unknownKeys(Location location, int status, @Nullable String code, Throwable reply) {
        return refusal(location, "refused the server's keys", status, code, reply);
    }

    public static CatalogException notSignedIn(CloudStore<?> store, String remedy, Throwable failure) {
        return ErrorKind.UNAVAILABLE.error(
                "The server found no identity for the store " + Text.quote(store.name())
                        + ", or could not sign in with it. " + remedy + " The server's log has the cause.",
                failure);
    }

    public static CatalogException noFile(Location file) {
        return ErrorKind.NOT_FOUND.error("There is no file " + Text.quote(file) + ".");
    }

    public static boolean isTransient(int status) {
        return (status >= 500 && status != 501) || status == 408 || status == 429;
    }

    private static CatalogException refusal(
            Location location, String what, int status, @Nullable String code, Throwable cause) {
        return ErrorKind.UNAVAILABLE.error(
                storeOf(location) + " " + what + " (" + (code == null ? "status " + status : code)
                        + "). Check the store's settings and permissions.",
                cause);
    }

    private static String storeOf(Location location) {
        return "The store of " + Text.quote(location);
    }
}
