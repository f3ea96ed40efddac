package dev.sluice.identity;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.common.OidcRequestFilter;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The allow-list of issuers. Each is a dynamic tenant of quarkus-oidc, so none is contacted before its first token. */
@Singleton
final class Issuers implements TenantConfigResolver, OidcRequestFilter {
    private static final String CHOSEN = Issuers.class.getName();

    private final Map<String, Issuer> byUrl = new HashMap<>();

    Issuers(AuthSettings settings) {
        settings.issuers().forEach((key, issuer) -> {
            if (byUrl.put(issuer.url(), Issuer.of(key, issuer)) != null) {
                throw new ConfigurationException("Two of sluice.auth.issuers have the URL " + issuer.url()
                        + ". Keep one, and list all the audiences in it.");
            }
        });
    }

    /** Picks the issuer whose keys are to verify the request's token. */
    Issuer choose(String url, RoutingContext request) {
        Issuer issuer = byUrl.get(url);
        if (issuer == null) {
            throw ErrorKind.UNAUTHENTICATED.error(
                    "The JWT's issuer " + Text.quote(url) + " is not in sluice.auth.issuers.");
        }
        use(issuer.tenant(), request);
        return issuer;
    }

    /** Has quarkus-oidc judge the request by this tenant's settings. */
    void use(OidcTenantConfig tenant, RoutingContext request) {
        request.put(CHOSEN, tenant);
    }

    Issuer at(String url) {
        return Objects.requireNonNull(byUrl.get(url));
    }

    boolean hasGroupPrefix(String name) {
        return byUrl.values().stream().anyMatch(issuer -> name.startsWith(issuer.groupPrefix()));
    }

    @Override
    public Uni<OidcTenantConfig> resolve(
            RoutingContext request, io.quarkus.oidc.OidcRequestContext<OidcTenantConfig> blocking) {
        return Uni.createFrom().optional(Optional.ofNullable(request.<OidcTenantConfig>get(CHOSEN)));
    }

    /** The file is read for each fetch, because Kubernetes rotates it. */
    @Override
    public Uni<Void> filter(OidcRequestFilterContext fetch) {
        String tenant = fetch.contextProperties().getString("tenant-id");
        return byUrl.values().stream()
                .filter(issuer -> issuer.tenant().tenantId().orElseThrow().equals(tenant))
                .flatMap(issuer -> issuer.settings().tokenFile().stream())
                .findFirst()
                .map(file -> fetch.runBlocking(() -> fetch.request().bearerTokenAuthentication(read(file))))
                .orElseGet(() -> Uni.createFrom().voidItem());
    }

    private static String read(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
