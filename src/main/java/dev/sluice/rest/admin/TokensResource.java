package dev.sluice.rest.admin;

import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.AccessToken;
import dev.sluice.identity.AccessTokens;
import dev.sluice.model.Ids;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.rest.KebabCase;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.Cache;
import org.jspecify.annotations.Nullable;

@Path(Routes.SLUICE)
public class TokensResource {
    private static final String TOKENS = "/principals/{name}/tokens";
    private static final int MAX_COMMENT_LENGTH = 1000;

    @KebabCase
    public record Info(
            UUID id,
            @Nullable String token,
            @Nullable String comment,
            @Nullable Long expirationTime,
            String createdBy,
            long createdTime) {
        static Info of(AccessToken token, @Nullable String secret) {
            return new Info(
                    token.id(),
                    secret,
                    token.comment(),
                    token.expiresAt(),
                    token.created().by(),
                    token.created().at());
        }
    }

    public record Listing(List<Info> tokens) {}

    private final AccessTokens tokens;
    private final CurrentCaller caller;

    TokensResource(AccessTokens tokens, CurrentCaller caller) {
        this.tokens = tokens;
        this.caller = caller;
    }

    @POST
    @Path(TOKENS)
    @Cache(noStore = true)
    public Info create(@PathParam("name") String name, @Nullable JsonValue body) {
        JsonValue request = body != null && body.isPresent() ? body : JsonValue.root(Json.object());
        // Other routes ignore a field that they do not know. Here a misspelt expiry would make a token that never ends.
        for (String field : request.map(value -> value).keySet()) {
            if (!field.equals("expiration-time") && field.matches("(?is).*(expir|ttl|lifetime).*")) {
                throw request.get(field)
                        .invalid("is not a field. Send expiration-time, in milliseconds since the epoch");
            }
        }
        String comment = request.get("comment").orNull(JsonValue::text);
        if (comment != null && comment.length() > MAX_COMMENT_LENGTH) {
            throw request.get("comment").invalid("is over the limit of " + MAX_COMMENT_LENGTH + " characters");
        }
        AccessTokens.Created created = tokens.create(
                caller.get(), name, comment, request.get("expiration-time").orNull(JsonValue::integer));
        return Info.of(created.token(), created.secret());
    }

    @GET
    @Path(TOKENS)
    public Listing list(@PathParam("name") String name) {
        return new Listing(tokens.list(caller.get(), name).stream()
                .map(token -> Info.of(token, null))
                .toList());
    }

    @DELETE
    @Path(TOKENS + "/{id}")
    public void revoke(@PathParam("name") String name, @PathParam("id") String id) {
        tokens.revoke(caller.get(), name, Ids.parse("The token's id", id));
    }
}
