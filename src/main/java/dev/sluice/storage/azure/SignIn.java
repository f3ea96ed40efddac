package dev.sluice.storage.azure;

import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.identity.AadCredentialBuilderBase;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.storage.cloud.CloudStore;
import dev.sluice.storage.cloud.StoreFailures;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** Chooses how the server signs in to Microsoft Entra: with a secret, with a federated token, or as a managed identity. */
record SignIn(ConfiguredAzure store, HttpClient http) {
    TokenCredential as(CloudIdentity identity) {
        TokenCredential credential;
        try {
            credential = credentialOf(identity);
        } catch (IllegalArgumentException e) {
            throw failed(e);
        }
        return request -> credential
                .getToken(request)
                .timeout(store.settings().timeout().multipliedBy(CloudStore.ATTEMPTS))
                // The SDK throws the cause of what it catches.
                .onErrorMap(cause -> new CompletionException(failed(cause)));
    }

    private TokenCredential credentialOf(CloudIdentity identity) {
        AzureSettings.Store settings = store.settings();
        return switch (identity.type()) {
            case ManagedIdentity.TYPE -> managed(identity.field(ManagedIdentity.ID));
            case ServicePrincipal.TYPE ->
                application(identity.field(ServicePrincipal.DIRECTORY), identity.field(ServicePrincipal.APPLICATION));
            default ->
                settings.clientSecret().isEmpty() && tokenFile().isEmpty()
                        ? managed(settings.clientId().orElse(""))
                        : application(
                                settings.tenantId()
                                        .or(() -> variable("AZURE_TENANT_ID"))
                                        .orElse(""),
                                settings.clientId()
                                        .or(() -> variable("AZURE_CLIENT_ID"))
                                        .orElse(""));
        };
    }

    private TokenCredential managed(String id) {
        ManagedIdentityCredentialBuilder builder = new ManagedIdentityCredentialBuilder().httpClient(http);
        if (id.isEmpty()) {
            return builder.build();
        }
        return (ManagedIdentity.isResourceId(id) ? builder.resourceId(id) : builder.clientId(id)).build();
    }

    /** The store's secret is sent only for the store's own application. */
    private TokenCredential application(String tenant, String client) {
        AzureSettings.Store settings = store.settings();
        Optional<String> secret = settings.clientSecret()
                .filter(unused ->
                        settings.clientId().filter(client::equalsIgnoreCase).isPresent());
        if (secret.isPresent()) {
            return configured(new ClientSecretCredentialBuilder(), tenant, client)
                    .clientSecret(secret.get())
                    .build();
        }
        String tokenFile = tokenFile()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no secret and no federated token for the application " + client));
        return configured(new WorkloadIdentityCredentialBuilder(), tenant, client)
                .tokenFilePath(tokenFile)
                .build();
    }

    private <B extends AadCredentialBuilderBase<B>> B configured(B builder, String tenant, String client) {
        // Discovery would ask the public cloud about the host.
        store.settings()
                .authorityHost()
                .ifPresent(host -> builder.authorityHost(host.toString()).disableInstanceDiscovery());
        return builder.tenantId(tenant).clientId(client).httpClient(http);
    }

    private Optional<String> tokenFile() {
        return store.settings().federatedTokenFile().or(() -> variable("AZURE_FEDERATED_TOKEN_FILE"));
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name));
    }

    private CatalogException failed(Throwable cause) {
        return StoreFailures.notSignedIn(
                store,
                "Check its tenant-id, client-id and client-secret, or the server's managed or workload identity.",
                cause);
    }
}
