package dev.sluice.identity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Grantee;
import dev.sluice.model.ErrorKind;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A trusted issuer: how quarkus-oidc is to verify its tokens, and how their claims become a caller. */
record Issuer(IssuerSettings settings, String groupPrefix, OidcTenantConfig tenant) {
    private static final int CLOCK_SKEW_SECONDS = 5;
    /** An unknown key id makes the server fetch the keys again, but no more often than this. */
    private static final Duration KEY_REFRESH = Duration.ofSeconds(30);

    private static final Pattern SAFE_URL = Pattern.compile(
            "(https://([\\w.-]+|\\[[\\p{XDigit}:]+])|http://(localhost|127\\.0\\.0\\.1|\\[::1]))(:\\d{1,5})?(/\\S*)?");

    static Issuer of(String key, IssuerSettings settings) {
        String name = "sluice.auth.issuers." + key;
        if (!SAFE_URL.matcher(settings.jwksUrl().orElse(settings.url())).matches()) {
            throw new ConfigurationException(name + (settings.jwksUrl().isPresent() ? ".jwks-url" : ".url")
                    + " must be an https URL, since whoever can alter the keys can sign in as anyone.");
        }
        List<String> audience = settings.audience().stream().map(String::strip).toList();
        // To quarkus-oidc, this word switches a check off.
        if (audience.contains("any") || settings.url().equals("any")) {
            throw new ConfigurationException(name + " must name its issuer and audience; neither can be \"any\".");
        }
        if (settings.tokenFile().filter(file -> !Files.isReadable(file)).isPresent()) {
            throw new ConfigurationException(name + ".token-file is not a readable file.");
        }
        OidcTenantConfigBuilder tenant = OidcTenantConfig.authServerUrl(
                        settings.jwksUrl().orElse(settings.url()))
                .tenantId(name)
                .token()
                .issuer(settings.url())
                .audience(audience)
                .subjectRequired()
                .issuedAtRequired(false)
                .lifespanGrace(CLOCK_SKEW_SECONDS)
                .forcedJwkRefreshInterval(KEY_REFRESH)
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end();
        settings.jwksUrl().ifPresent(url -> tenant.discoveryEnabled(false).jwksPath(url));
        settings.tlsConfiguration().ifPresent(tenant::tlsConfigurationName);
        return new Issuer(settings, settings.groupPrefix().orElse(key + ":"), tenant.build());
    }

    /** Whether discovery at its URL can be trusted. */
    boolean hasSafeUrl() {
        return SAFE_URL.matcher(settings.url()).matches();
    }

    /** The caller of a verified token. A service's token often lacks the name claim, so its subject is then the name. */
    Caller.Outside caller(JsonNode claims) {
        String subject = claims.path("sub").asText();
        JsonNode claimed = claim(claims, settings.nameClaim());
        String name = settings.namePrefix().orElse("") + (claimed.isTextual() ? claimed.textValue() : subject);
        if (!Account.Subject.isValid(subject) || !Grantee.isValid(name)) {
            throw ErrorKind.UNAUTHENTICATED.error(
                    "The JWT's subject or name is empty, too long or holds a control character.");
        }
        if (claimed.isTextual()
                && claimName(settings.nameClaim()).equals("email")
                && !claims.path("email_verified").asBoolean(true)) {
            throw ErrorKind.UNAUTHENTICATED.error("The JWT's issuer has not verified its email address.");
        }
        JsonNode groups = claim(claims, settings.groupsClaim());
        return new Caller.Outside(
                settings.url(),
                subject,
                name,
                (groups.isArray() ? groups.valueStream() : Stream.of(groups))
                        .filter(JsonNode::isTextual)
                        .map(group -> groupPrefix + group.textValue())
                        .filter(Grantee::isValid)
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Entra ID leaves out a long list of groups, and sends {@code _claim_names} or {@code hasgroups} in its place. */
    boolean leftGroupsOut(JsonNode claims) {
        return claim(claims, settings.groupsClaim()).isMissingNode()
                && (claims.path("_claim_names").has(claimName(settings.groupsClaim()))
                        || claims.path("hasgroups").asBoolean());
    }

    private static String claimName(String nameOrPointer) {
        return nameOrPointer.startsWith("/") ? nameOrPointer.substring(1) : nameOrPointer;
    }

    private static JsonNode claim(JsonNode claims, String name) {
        return name.startsWith("/") ? claims.at(name) : claims.path(name);
    }
}
