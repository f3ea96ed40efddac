package dev.sluice.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** Temporary access to everything under one location. */
public record StorageCredential(
        Location location, StorageOperation operation, Instant expiry, Map<String, String> config) {
    /** For an engine that needs no secret, or brings its own. Some clients refuse a credential that has no expiry. */
    public static StorageCredential withoutSecrets(Location location, StorageOperation operation, Instant now) {
        return new StorageCredential(location, operation, now.plus(Duration.ofHours(1)), Map.of());
    }

    public String secret(String name) {
        return Objects.requireNonNull(config.get(name), name);
    }

    /** Leaves out the configuration, which holds the secrets. */
    @Override
    public String toString() {
        return operation + " on " + location + " until " + expiry;
    }
}
