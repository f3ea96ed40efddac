package dev.sluice.storage.gcs;

import dev.sluice.storage.cloud.StoreSettings;
import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "sluice")
public interface GcsSettings {
    Map<String, Store> stores();

    interface Store extends StoreSettings {
        /** A service account's JSON key. Without one, the server uses Application Default Credentials. */
        Optional<String> keyFile();

        /** A service account to impersonate. */
        Optional<String> serviceAccount();

        /** In place of {@code sts.googleapis.com}. */
        Optional<URI> stsEndpoint();

        /** In place of {@code iamcredentials.googleapis.com}. */
        Optional<URI> iamEndpoint();
    }
}
