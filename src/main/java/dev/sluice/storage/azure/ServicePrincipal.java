package dev.sluice.storage.azure;

import dev.sluice.catalog.location.IdentityType;
import dev.sluice.model.JsonValue;
import jakarta.inject.Singleton;
import java.util.Map;

/** An application in Microsoft Entra. The server signs in to it with a store's secret, or with its own federated token. */
@Singleton
final class ServicePrincipal implements IdentityType {
    static final String TYPE = "azure_service_principal";
    static final String DIRECTORY = "directory_id";
    static final String APPLICATION = "application_id";

    @Override
    public String name() {
        return TYPE;
    }

    @Override
    public String scheme() {
        return AzureKind.SCHEME;
    }

    @Override
    public Map<String, String> parse(JsonValue identity) {
        JsonValue secret = identity.get("client_secret");
        if (secret.isPresent()) {
            throw secret.invalid(
                    "must be left out, because Sluice stores no secret. Make it the client-secret of the store,"
                            + " or let the application trust the server's workload identity");
        }
        return Map.of(
                DIRECTORY, identity.get(DIRECTORY).uuid().toString(),
                APPLICATION, identity.get(APPLICATION).uuid().toString());
    }
}
