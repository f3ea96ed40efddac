package dev.sluice.storage.azure;

import dev.sluice.storage.cloud.StoreSettings;
import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "sluice")
public interface AzureSettings {
    Map<String, Store> stores();

    /** The endpoint is that of the account's Blob service. */
    interface Store extends StoreSettings {
        Optional<String> tenantId();

        /** Of an application, or of a user-assigned managed identity. */
        Optional<String> clientId();

        Optional<String> clientSecret();

        /** Defaults to {@code AZURE_FEDERATED_TOKEN_FILE}, which workload identity sets. */
        Optional<String> federatedTokenFile();

        /** Where Microsoft Entra is, in a national cloud. */
        Optional<URI> authorityHost();
    }
}
