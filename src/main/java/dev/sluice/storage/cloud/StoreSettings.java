package dev.sluice.storage.cloud;

import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** The settings under {@code sluice.stores.<name>} that every cloud has. The scheme of the URL says which cloud it is. */
public interface StoreSettings {
    /** The bucket, container or folder that these settings are for. */
    Optional<String> url();

    Optional<URI> endpoint();

    @WithDefault("PT1H")
    Duration credentialLifetime();

    /** For one attempt at one call. */
    @WithDefault("PT5S")
    Duration timeout();
}
