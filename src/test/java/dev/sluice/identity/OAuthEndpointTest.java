package dev.sluice.identity;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertUnauthenticated;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Json;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.http.ContentType;
import io.restassured.response.Response;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class OAuthEndpointTest {
    private static final String GRANT = "grant_type=client_credentials&scope=all-apis";

    private final Api admin = Authenticated.admin();
    private TestUser user;

    @BeforeEach
    void createUser() {
        user = TestUser.create(admin);
    }

    @Test
    void anOAuthTokenActsAsItsPrincipalUntilItsSecretIsRevoked() {
        JsonNode reply = ok(exchange(user.name(), user.token(), GRANT));
        String token = reply.get("access_token").asText();
        assertThat(reply.get("expires_in").asLong()).isEqualTo(3600);
        assertThat(nameOf(token)).isEqualTo(user.name());
        assertThat(ok(admin.sluice().get("/principals/{name}/tokens", user.name()))
                        .get("tokens"))
                .hasSize(1);
        assertOAuthError(exchange(user.name(), token, GRANT), 401, "invalid_client");

        user.revokeToken();
        assertUnauthenticated(admin.as(token).sluice().get("/me"), "revoked");
        assertOAuthError(exchange(user.name(), user.token(), GRANT), 401, "invalid_client");
    }

    @Test
    void aClientMaySendItsNameInAnyUsualWay() {
        String name = Api.uniqueName("svc:a+b@example.com");
        ok(admin.sluice().body(object("name", name)).post("/principals"));
        String secret = ok(admin.sluice().post("/principals/{name}/tokens", name))
                .get("token")
                .asText();
        String encoded = URLEncoder.encode(name, StandardCharsets.UTF_8);
        Response inForm = Api.local()
                .sluice()
                .contentType(ContentType.URLENC)
                .body(GRANT + "&client_id=" + encoded + "&client_secret=" + secret)
                .post("/oauth/token");
        for (Response reply : List.of(exchange(name, secret, GRANT), exchange(encoded, secret, GRANT), inForm)) {
            assertThat(nameOf(ok(reply).get("access_token").asText())).isEqualTo(name);
        }
        assertThat(nameOf(ok(exchange("admin", Authenticated.ADMIN_TOKEN, GRANT))
                        .get("access_token")
                        .asText()))
                .isEqualTo("admin");
    }

    @Test
    void theOAuthEndpointRefusesInTheStandardsWords() {
        assertOAuthError(exchange("admin", user.token(), GRANT), 401, "invalid_client");
        assertOAuthError(exchange(user.name(), "%zz", GRANT), 401, "invalid_client");
        assertOAuthError(exchange(user.name(), user.token(), "grant_type=password"), 400, "unsupported_grant_type");
        assertOAuthError(exchange(user.name(), user.token(), "{}"), 400, "invalid_request");
        assertOAuthError(exchange(user.name(), user.token(), GRANT + "&x=" + "y".repeat(9000)), 400, "invalid_request");
    }

    private String nameOf(String token) {
        return ok(admin.as(token).sluice().get("/me")).get("name").asText();
    }

    private static Response exchange(String client, String secret, String form) {
        String basic = Base64.getEncoder().encodeToString((client + ":" + secret).getBytes(StandardCharsets.UTF_8));
        return Api.local()
                .sluice()
                .header("Authorization", "Basic " + basic)
                .contentType(ContentType.URLENC)
                .body(form)
                .post("/oauth/token");
    }

    private static void assertOAuthError(Response reply, int status, String error) {
        assertThat(reply.statusCode()).as(reply.asString()).isEqualTo(status);
        assertThat(Json.parse(reply.asString()).get("error").asText()).isEqualTo(error);
    }
}
