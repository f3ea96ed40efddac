package dev.sluice.model;

/** Why a request failed. Each REST dialect gives a kind its own status and name. */
public enum ErrorKind {
    MALFORMED_REQUEST,
    INVALID_VALUE,
    UNSUPPORTED_TABLE_FORMAT,
    NOT_EMPTY,
    UNAUTHENTICATED,
    PERMISSION_DENIED,
    NOT_FOUND,
    NO_SUCH_CATALOG,
    NO_SUCH_SCHEMA,
    NO_SUCH_TABLE,
    METHOD_NOT_ALLOWED,
    ALREADY_EXISTS,
    CATALOG_EXISTS,
    SCHEMA_EXISTS,
    TABLE_EXISTS,
    VERSION_CONFLICT,
    REQUIREMENT_CONFLICT,
    TOO_LARGE,
    UNSUPPORTED_MEDIA_TYPE,
    BACKLOG_FULL,
    NOT_IMPLEMENTED,
    /** The database, a store or a worker is busy or unreachable. Trying again may succeed. */
    UNAVAILABLE,
    /** {@link #UNAVAILABLE} during a commit, which may therefore have been stored. */
    COMMIT_UNAVAILABLE,
    COMMIT_STATE_UNKNOWN,
    INTERNAL;

    /** Whether this is a refusal: the request is at fault, not the server, and has changed nothing. */
    public boolean isRefusal() {
        return this != UNAVAILABLE && this != COMMIT_UNAVAILABLE && this != COMMIT_STATE_UNKNOWN && this != INTERNAL;
    }

    public CatalogException error(String message) {
        return new CatalogException(this, message, null);
    }

    public CatalogException error(String message, Throwable cause) {
        return new CatalogException(this, message, cause);
    }
}
