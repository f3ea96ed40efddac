package dev.sluice.storage;

import dev.sluice.model.CatalogException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cause of a failure for which the store itself refused a request, as opposed to being down. */
public final class AccessDenied extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable StorePermission permission;

    public AccessDenied(Throwable reply) {
        this(reply, null);
    }

    /** @param permission what was lacking, if not the permission for the request itself */
    public AccessDenied(Throwable reply, @Nullable StorePermission permission) {
        super(reply.getMessage(), reply, false, false);
        this.permission = permission;
    }

    public static boolean caused(CatalogException failure) {
        return failure.getCause() instanceof AccessDenied;
    }

    public Optional<StorePermission> permission() {
        return Optional.ofNullable(permission);
    }
}
