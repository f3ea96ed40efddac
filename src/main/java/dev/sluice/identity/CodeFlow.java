package dev.sluice.identity;

import dev.sluice.access.Caller;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.OidcTenantConfig.Authentication.CookieSameSite;
import io.quarkus.oidc.runtime.OidcTenantConfig.TokenStateManager.Strategy;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.security.AuthenticationCompletionException;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.AuthenticationRedirectException;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * OpenID Connect's authorization-code flow, with PKCE and a nonce. quarkus-oidc keeps the tokens in an encrypted cookie that
 * every replica can read, and renews them. The sign-in ends when the issuer refuses that.
 */
public final class CodeFlow {
    private static final Logger LOG = Logger.getLogger(CodeFlow.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final String SETTINGS = "sluice.console.sign-in";

    /** Where the flow runs. The callback is a path below {@code cookiePath}. */
    public record Site(String cookiePath, String callback, boolean https, Duration longestIdle) {}

    /** What to do with a request: serve it for a caller, send the browser elsewhere, or with neither, ask for a sign-in. */
    public record Step(@Nullable Caller caller, @Nullable String redirect) {
        private static final Step SIGNED_OUT = new Step(null, null);
    }

    /** What a flow needs of the server. */
    @Singleton
    public record Factory(
            AuthSettings auth,
            SignInSettings settings,
            Issuers issuers,
            OutsideTokens outsideTokens,
            BearerTokens tokens,
            OidcAuthenticationMechanism mechanism,
            IdentityProviderManager verifier) {

        /** Nothing unless the settings name an issuer. Fails if they are incomplete. */
        public Optional<CodeFlow> at(Site site) {
            if (settings.issuer().isPresent() != settings.clientId().isPresent()) {
                throw new ConfigurationException(
                        SETTINGS + ".issuer and " + SETTINGS + ".client-id go together. Set both or neither.");
            }
            return settings.issuer().filter(key -> auth.enabled()).map(key -> new CodeFlow(this, issuer(key), site));
        }

        private Issuer issuer(String key) {
            IssuerSettings named = auth.issuers().get(key);
            if (named == null) {
                throw new ConfigurationException(SETTINGS + ".issuer is " + Text.quote(key)
                        + ", but must be one of the keys of sluice.auth.issuers: "
                        + auth.issuers().keySet() + ".");
            }
            Issuer issuer = issuers.at(named.url());
            if (!issuer.hasSafeUrl()) {
                throw new ConfigurationException(SETTINGS + ".issuer must name an issuer whose url is an https URL.");
            }
            return issuer;
        }
    }

    private final Factory server;
    private final Issuer issuer;
    private final OidcTenantConfig tenant;

    private CodeFlow(Factory server, Issuer issuer, Site site) {
        this.server = server;
        this.issuer = issuer;
        String clientId = server.settings().clientId().orElseThrow();
        OidcTenantConfigBuilder builder = OidcTenantConfig.authServerUrl(
                        issuer.settings().url())
                .tenantId("sluice")
                .applicationType(ApplicationType.WEB_APP)
                .clientId(clientId)
                .token()
                .issuer(issuer.settings().url())
                .audience(clientId)
                .subjectRequired()
                .refreshExpired()
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end()
                .authentication()
                .redirectPath(site.callback())
                .restorePathAfterRedirect()
                .forceRedirectHttpsScheme(site.https())
                .cookieForceSecure(site.https())
                .cookiePath(site.cookiePath())
                .cookieSameSite(CookieSameSite.LAX)
                .sessionAgeExtension(site.longestIdle())
                .scopes(server.settings().scopes())
                .userInfoRequired(false)
                .nonceRequired()
                .pkceRequired()
                .stateSecret(server.tokens().sharedSecret("sign-in state"))
                .end()
                .tokenStateManager()
                .strategy(Strategy.ID_REFRESH_TOKENS)
                .encryptionSecret(server.tokens().sharedSecret("sign-in session"))
                .end();
        server.settings().clientSecret().ifPresent(builder::credentials);
        issuer.settings().tlsConfiguration().ifPresent(builder::tlsConfigurationName);
        this.tenant = builder.build();
    }

    /** The names of the request's cookies that hold a sign-in. A long one is split over several. */
    public static List<String> cookiesOf(RoutingContext request) {
        return request.request().cookies().stream()
                .map(Cookie::getName)
                .filter(name -> name.startsWith(OidcUtils.SESSION_COOKIE_NAME + "_sluice"))
                .toList();
    }

    /** Reads the request's sign-in. Does not block, and fails only with a {@link CatalogException}. */
    public CompletionStage<Step> resume(RoutingContext request) {
        return explained(signedIn(request));
    }

    /** Like {@link #resume}, but sends a browser without a sign-in to the issuer, and takes it back from there. */
    public CompletionStage<Step> start(RoutingContext request) {
        return explained(signedIn(request)
                .chain(step -> step.equals(Step.SIGNED_OUT)
                        ? challenge(request)
                        : Uni.createFrom().item(step)));
    }

    private Uni<Step> signedIn(RoutingContext request) {
        server.issuers().use(tenant, request);
        return Uni.createFrom()
                .deferred(() -> server.mechanism().authenticate(request, server.verifier()))
                .map(identity -> identity == null ? Step.SIGNED_OUT : new Step(callerOf(identity, request), null))
                .onFailure(AuthenticationRedirectException.class)
                .recoverWithItem(redirect -> new Step(null, redirect.getRedirectUri()))
                .onFailure(AuthenticationFailedException.class)
                .recoverWithItem(Step.SIGNED_OUT);
    }

    private Caller callerOf(SecurityIdentity identity, RoutingContext request) {
        String idToken = identity.getCredential(IdTokenCredential.class).getToken();
        return server.outsideTokens().callerOf(issuer, OutsideTokens.claims(idToken), request);
    }

    private Uni<Step> challenge(RoutingContext request) {
        return server.mechanism().getChallenge(request).map(challenge -> {
            if (challenge.status != HttpURLConnection.HTTP_MOVED_TEMP) {
                throw ErrorKind.UNAUTHENTICATED.error(
                        "The sign-in took too long, or began in another browser. Try again.");
            }
            return new Step(null, challenge.getHeaders().values().iterator().next());
        });
    }

    /** The library's messages can quote a token, so only the kind of its failure is passed on. */
    private CompletionStage<Step> explained(Uni<Step> step) {
        return step.ifNoItem()
                .after(TIMEOUT)
                .fail()
                .onFailure(failure -> !(failure instanceof CatalogException))
                .transform(failure -> {
                    LOG.warnf(
                            "A sign-in through %s failed: %s",
                            issuer.settings().url(), failure.getClass().getSimpleName());
                    return ErrorKind.UNAUTHENTICATED.error(
                            failure instanceof AuthenticationCompletionException
                                    ? "The identity provider did not confirm the sign-in. The server's log has the cause."
                                    : "The identity provider cannot be reached. Try again shortly.");
                })
                .subscribeAsCompletionStage();
    }
}
