package dev.sluice.storage.azure;

import dev.sluice.model.CloudIdentity;
import dev.sluice.storage.cloud.CloudStore;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A store in one container of a storage account. */
final class ConfiguredAzure extends CloudStore<AzureSettings.Store> {
    /** One spelling only: under a second one, the same files could belong to another table. */
    private static final Pattern AUTHORITY = Pattern.compile("([a-z0-9-]+)@(([a-z0-9]+)\\.dfs\\.([a-z0-9.-]*[a-z]))");

    private final String container;
    private final String host;
    private final String account;
    private final String endpoint;
    private final Map<CloudIdentity, Clients> clients = new ConcurrentHashMap<>();

    private ConfiguredAzure(String name, AzureSettings.Store settings) {
        super(name, settings, AzureKind.SCHEME);
        Matcher parts = AUTHORITY.matcher(requireUrl().bucket());
        require(parts.matches(), "url", "must start as abfss://container@account.dfs.core.windows.net does");
        container = parts.group(1);
        host = parts.group(2);
        account = parts.group(3);
        endpoint = settings.endpoint().map(URI::toString).orElse("https://" + account + ".blob." + parts.group(4));
        require(
                endpoint.startsWith("https://"),
                "endpoint",
                "must start with https://, because Azure takes tokens only over TLS");
        requireWebAddress("authority-host", settings.authorityHost());
        require(
                settings.clientSecret().isEmpty()
                        || (settings.tenantId().isPresent()
                                && settings.clientId().isPresent()),
                "client-secret",
                "needs tenant-id and client-id");
    }

    static Stream<ConfiguredAzure> all(AzureSettings settings) {
        return settings.stores().entrySet().stream()
                .filter(store -> belongsTo(
                        AzureKind.SCHEME,
                        store.getKey(),
                        store.getValue(),
                        store.getValue().tenantId(),
                        store.getValue().clientId(),
                        store.getValue().clientSecret()))
                .map(store -> new ConfiguredAzure(store.getKey(), store.getValue()));
    }

    @Override
    public Optional<CloudIdentity> identity() {
        return Optional.of(CloudIdentity.SERVER);
    }

    @Override
    protected boolean accepts(CloudIdentity other) {
        return List.of(ManagedIdentity.TYPE, ServicePrincipal.TYPE).contains(other.type());
    }

    Clients clientsOf(CloudIdentity identity) {
        return clients.computeIfAbsent(identity, unused -> new Clients(this, identity));
    }

    String container() {
        return container;
    }

    String host() {
        return host;
    }

    String account() {
        return account;
    }

    String endpoint() {
        return endpoint;
    }
}
