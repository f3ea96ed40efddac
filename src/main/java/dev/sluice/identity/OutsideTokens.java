package dev.sluice.identity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.runtime.util.ExceptionUtil;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.vertx.http.runtime.security.HttpSecurityUtils;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;

/** Reads the JWTs of outside issuers. A token's issuer is checked against the allow-list before any key is fetched. */
@Singleton
public final class OutsideTokens {
    private static final Logger LOG = Logger.getLogger(OutsideTokens.class);
    private static final Duration VERIFY_TIMEOUT = Duration.ofSeconds(10);
    private static final String CAVEAT = OutsideTokens.class.getName();
    private static final String GROUPS_LEFT_OUT = "The JWT's issuer left its groups out, as Entra ID does when they are"
            + " too many, so none of them counts. Have it send only the groups that are assigned to the application.";

    /** The callers already warned about, so that each is logged once. */
    private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

    private final Issuers issuers;
    private final IdentityProviderManager verifier;

    OutsideTokens(Issuers issuers, IdentityProviderManager verifier) {
        this.issuers = issuers;
        this.verifier = verifier;
    }

    /** Does not block. Every failure is a {@link CatalogException} that holds no part of the token. */
    public CompletionStage<Caller> read(String token, RoutingContext request) {
        return Uni.createFrom()
                .item(() -> claims(token))
                .chain(claims -> verify(token, claims, request))
                .subscribeAsCompletionStage();
    }

    private Uni<Caller> verify(String token, JsonNode claims, RoutingContext request) {
        Issuer issuer = issuers.choose(claims.path("iss").asText(), request);
        TokenAuthenticationRequest question = new TokenAuthenticationRequest(new AccessTokenCredential(token));
        return verifier.authenticate(HttpSecurityUtils.setRoutingContextAttribute(question, request))
                .ifNoItem()
                .after(VERIFY_TIMEOUT)
                .fail()
                .onFailure()
                .transform(failure -> explained(failure, issuer))
                .map(verified -> callerOf(issuer, claims, request));
    }

    /** The claims must have been verified. */
    Caller callerOf(Issuer issuer, JsonNode claims, RoutingContext request) {
        Caller.Outside caller = requireOwnName(issuer.caller(claims));
        if (issuer.leftGroupsOut(claims)) {
            request.put(CAVEAT, GROUPS_LEFT_OUT);
            if (warnedOf.add(caller.name())) {
                LOG.warnf("%s has no groups. %s", Text.quote(caller.name()), GROUPS_LEFT_OUT);
            }
        }
        return caller;
    }

    /** Why the request's JWT gives fewer rights than its bearer would expect, if that is known. */
    public static Optional<String> caveat(RoutingContext request) {
        return Optional.ofNullable(request.get(CAVEAT));
    }

    /** A principal that is named like a group would receive that group's grants. */
    private Caller.Outside requireOwnName(Caller.Outside caller) {
        if (issuers.hasGroupPrefix(caller.name())) {
            throw ErrorKind.UNAUTHENTICATED.error(
                    "The name " + Text.quote(caller.name()) + " starts with an issuer's group prefix.");
        }
        return caller;
    }

    static JsonNode claims(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            if (parts.length == 3) {
                return Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1]));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw malformed();
        }
        throw malformed();
    }

    private static CatalogException malformed() {
        return ErrorKind.UNAUTHENTICATED.error("The bearer token is neither one of this catalog's nor a JWT.");
    }

    /** Replaces the library's error, whose message quotes the token. */
    private static CatalogException explained(Throwable failure, Issuer issuer) {
        if (!(failure instanceof AuthenticationFailedException)) {
            LOG.warnf(
                    "The keys of %s cannot be fetched: %s",
                    issuer.settings().url(), Text.quote(ExceptionUtil.getRootCause(failure)));
            return ErrorKind.UNAVAILABLE.error("The keys of the JWT's issuer cannot be fetched. Try again shortly.");
        }
        String fault = "has a signature or claims that are not valid";
        if (failure.getCause() instanceof InvalidJwtException invalid) {
            if (invalid.hasExpired()) {
                fault = "has expired";
            } else if (invalid.hasErrorCode(ErrorCodes.EXPIRATION_MISSING)) {
                fault = "has no expiry";
            } else if (invalid.hasErrorCode(ErrorCodes.AUDIENCE_INVALID)
                    || invalid.hasErrorCode(ErrorCodes.AUDIENCE_MISSING)) {
                fault = "is not meant for the audience "
                        + String.join(" or ", issuer.settings().audience());
            }
        }
        return ErrorKind.UNAUTHENTICATED.error("The JWT " + fault + ".");
    }
}
