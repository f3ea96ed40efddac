package dev.sluice.rest;

import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.http.Routes;
import dev.sluice.identity.AuthSettings;
import dev.sluice.identity.BearerTokens;
import dev.sluice.identity.BearerTokens.Exchanged;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OAuth 2.0's client-credentials grant (RFC 6749, section 4.4). Its replies and errors have that standard's form. */
@Singleton
public final class ClientCredentials {
    private static final String SCHEME = "Basic ";
    private static final String TOKEN_EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
    private static final String ACCESS_TOKEN = "urn:ietf:params:oauth:token-type:access_token";
    private static final String BAD_CLIENT =
            "The client id must be a principal's name, and the client secret one of its access tokens.";
    /** Anyone may call this route, so its body is kept small. */
    private static final int MAX_FORM_LENGTH = 8192;

    /** With authentication off every token will do, and an engine's settings should work as they stand. */
    private static final Exchanged ANY_TOKEN = new Exchanged("none", Duration.ofHours(1));

    @SnakeCase
    record Issued(
            String accessToken,
            String tokenType,
            long expiresIn,
            @Nullable String issuedTokenType) {}

    @SnakeCase
    record Refused(String error, String errorDescription) {}

    private record Client(String id, String secret) {}

    private final BearerTokens tokens;
    private final Audit audit;
    private final RoutingContext request;
    private final AuthSettings settings;

    ClientCredentials(BearerTokens tokens, Audit audit, AuthSettings settings, RoutingContext request) {
        this.request = request;
        this.settings = settings;
        this.tokens = tokens;
        this.audit = audit;
    }

    /** Iceberg's token endpoint spells its reply differently, and also renews tokens. */
    public Response grant(@Nullable String authorization, InputStream body, boolean forIceberg) throws IOException {
        byte[] bytes = body.readNBytes(MAX_FORM_LENGTH + 1);
        if (bytes.length > MAX_FORM_LENGTH) {
            return reply(400, new Refused("invalid_request", "The form is over " + MAX_FORM_LENGTH + " bytes."));
        }
        Map<String, String> form = form(new String(bytes, StandardCharsets.UTF_8));
        List<Client> readings = clients(authorization, form);
        if (readings.isEmpty()) {
            return unknownClient(forIceberg);
        }
        // Iceberg's Java client renews its token by an exchange, and sends its own credentials with it.
        boolean renews = forIceberg && TOKEN_EXCHANGE.equals(form.get("grant_type"));
        if (!renews && !"client_credentials".equals(form.get("grant_type"))) {
            String error = form.containsKey("grant_type") ? "unsupported_grant_type" : "invalid_request";
            return reply(400, new Refused(error, "Send a URL-encoded form with grant_type=client_credentials."));
        }
        if (forIceberg && !settings.enabled()) {
            return issued(ANY_TOKEN, true);
        }
        try {
            return readings.stream()
                    .flatMap(client -> tokens.exchange(client.id(), client.secret()).stream())
                    .findFirst()
                    .map(token -> issued(token, forIceberg))
                    .orElseGet(() -> unknownClient(forIceberg));
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.UNAUTHENTICATED) {
                throw e;
            }
            return reply(401, new Refused("invalid_client", e.getMessage()));
        }
    }

    /** The standard has clients URL-encode both halves of a Basic header, and many do not. A name may hold colons. */
    private static List<Client> clients(@Nullable String authorization, Map<String, String> form) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            String secret = form.get("client_secret");
            return secret == null ? List.of() : List.of(new Client(form.getOrDefault("client_id", ""), secret));
        }
        String pair;
        try {
            pair = new String(
                    Base64.getDecoder()
                            .decode(authorization.substring(SCHEME.length()).strip()),
                    StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return List.of();
        }
        return IntStream.of(pair.lastIndexOf(':'), pair.indexOf(':'))
                .filter(colon -> colon >= 0)
                .mapToObj(colon -> new Client(pair.substring(0, colon), pair.substring(colon + 1)))
                .flatMap(raw -> Stream.of(new Client(decode(raw.id()), decode(raw.secret())), raw))
                .distinct()
                .toList();
    }

    private static Map<String, String> form(String body) {
        return Stream.of(body.split("&", -1))
                .map(field -> field.split("=", 2))
                .filter(field -> field.length == 2)
                .collect(Collectors.toMap(
                        field -> decode(field[0]), field -> decode(field[1]), (first, second) -> first));
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    private Response unknownClient(boolean forIceberg) {
        audit.turnedAway(
                "POST", forIceberg ? Routes.ICEBERG_TOKEN : Routes.OAUTH_TOKEN, Outcome.UNAUTHENTICATED, BAD_CLIENT);
        return reply(401, new Refused("invalid_client", BAD_CLIENT));
    }

    private Response issued(Exchanged token, boolean forIceberg) {
        return reply(
                200,
                new Issued(
                        token.token(),
                        forIceberg ? "bearer" : "Bearer",
                        token.lifetime().toSeconds(),
                        forIceberg ? ACCESS_TOKEN : null));
    }

    private Response reply(int status, Object body) {
        // A challenge would make a browser ask for a password itself, over the page whose script sent this.
        boolean challenges = status == 401 && request.request().getHeader("X-Requested-With") == null;
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header("Cache-Control", "no-store")
                .header("WWW-Authenticate", challenges ? "Basic realm=\"sluice\"" : null)
                .entity(body)
                .build();
    }
}
