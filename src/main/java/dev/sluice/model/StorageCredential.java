package dev.sluice.model;

import java.time.Instant;
import java.util.Map;

/** Temporary access to everything under one location. */
public record StorageCredential(
        Location location, StorageOperation operation, Instant expiry, Map<String, String> config) {
    /** Leaves out the configuration, which holds the secrets. */
    @Override
    public String toString() {
        return operation + " on " + location + " until " + expiry;
    }
}
