package dev.sluice.storage;

/** What the server, or the holder of a vended credential, needs to be allowed in a store. */
public enum StorePermission {
    READ,
    WRITE,
    LIST,
    DELETE,
    /** To learn that a file is absent, where that takes more than to read it. */
    PROBE,
    /** The same for an external table's own path, which Hadoop first takes for a file. */
    PROBE_EXTERNAL_PATH,
    VEND,
    /** For the store to accept a vended credential at all. */
    USE_VENDED
}
