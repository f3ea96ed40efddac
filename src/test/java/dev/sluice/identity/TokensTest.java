package dev.sluice.identity;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Refusals.assertUnauthenticated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ExampleRequests;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class TokensTest {
    private static final String UNKNOWN = "sluice_" + "0".repeat(64);

    private final Api admin = Authenticated.admin();

    @Inject
    DataSource database;

    private TestUser user;
    private String tokens;

    @BeforeEach
    void createUser() {
        user = TestUser.create(admin);
        tokens = "/principals/" + user.name() + "/tokens";
    }

    @Test
    void aRequestThatIsTurnedAwayIsCountedUnderItsRoute() {
        String[] labels = {"route=\"" + Api.SLUICE + "/principals\"", "status=\"401\""};
        DoubleSupplier count = () -> Metrics.of(admin.url()).sum("sluice_requests_seconds_count", labels);
        double before = count.getAsDouble();

        assertThat(Api.local().sluice().get("/principals").statusCode()).isEqualTo(401);

        await().until(() -> count.getAsDouble() == before + 1);
    }

    @Test
    void aPrincipalManagesItsOwnTokensAndTheSecretIsShownOnce() throws SQLException {
        Response reply = user.api().sluice().body(object("comment", "laptop")).post(tokens);
        String secret = ok(reply).get("token").asText();
        assertThat(reply.header("Cache-Control")).contains("no-store");
        JsonNode listing = ok(admin.as(secret).sluice().get(tokens));
        assertThat(listing.findValuesAsText("id"))
                .containsExactlyInAnyOrder(user.tokenId(), ok(reply).get("id").asText());
        assertThat(listing.findValues("token")).isEmpty();
        try (Connection connection = database.getConnection();
                ResultSet rows =
                        connection.createStatement().executeQuery("select string_agg(k::text, ' ') from tokens k")) {
            rows.next();
            assertThat(rows.getString(1)).contains("laptop").doesNotContain(secret.substring("sluice_".length()));
        }

        admin.as(secret).sluice().delete(tokens + "/" + user.tokenId()).then().statusCode(204);
        assertUnauthenticated(user.api().sluice().get("/me"), "revoked");
        assertRefused(admin.sluice().delete(tokens + "/" + user.tokenId()), 404, "NotFoundException");
    }

    @Test
    void nobodyRevokesAnothersTokenThroughTheirOwnName() {
        TestUser other = TestUser.create(admin);
        assertRefused(user.api().sluice().delete(tokens + "/" + other.tokenId()), 404, "NotFoundException");
        ok(other.api().sluice().get("/me"));
    }

    @Test
    void aTokenEndsAtItsExpiry() {
        assertInvalid(
                admin.sluice().body(object("expiration-time", 1_800_000_000)).post(tokens), "future", "milliseconds");
        assertInvalid(admin.sluice().body(object("expires_in", 60)).post(tokens), "expiration-time");
        ok(expiringIn(3_600_000).sluice().get("/me"));
        Api brief = expiringIn(1500);
        await().untilAsserted(() -> assertUnauthenticated(brief.sluice().get("/me"), "expired"));
    }

    @Test
    void aBadTokenHearsNothingAboutItsRequest() {
        for (String token : Arrays.asList(null, "", "none", "a.b.c", UNKNOWN, "sluice_oauth_" + "0".repeat(144))) {
            Api api = admin.as(token);
            assertUnauthenticated(api.sluice().body("{").post("/principals"));
            assertUnauthenticated(api.sluice().body(object("name", "")).post("/principals"));
            assertUnauthenticated(api.delta().get("/config"));
            assertRefused(api.classic().get("/tables/no-dots"), 401, "UNAUTHENTICATED");
        }
    }

    @Test
    void aLargeBodyIsNotAwaitedFromABadTokenAndIsReadFromAGoodOne() throws IOException {
        int port = URI.create(admin.url()).getPort();
        for (String token : List.of("none", UNKNOWN)) {
            for (String framing :
                    List.of("Content-Length: 10000000", "Content-Length: 99000000", "Transfer-Encoding: chunked")) {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    socket.setSoTimeout(20_000);
                    String head =
                            "POST %s/catalogs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n";
                    socket.getOutputStream()
                            .write(head.formatted(Api.CLASSIC, token, framing).getBytes(StandardCharsets.UTF_8));
                    assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
                            .isEqualTo("HTTP/1.1 401");
                }
            }
        }
        String comment = "x".repeat(900_000);
        JsonNode catalog = ok(admin.classic()
                .body(object("name", Api.uniqueName("large"), "comment", comment))
                .post("/catalogs"));
        assertThat(catalog.get("comment").asText()).isEqualTo(comment);
    }

    @Test
    void theExamplesOfTheOpenApiDocumentRun() {
        for (String id : List.of("createPrincipal", "updatePrincipal", "createToken")) {
            ok(ExampleRequests.send(admin, OpenApiDocument.servedAt(admin.url()).operationWithId(id)));
        }
    }

    private Api expiringIn(long millis) {
        Response reply = admin.sluice()
                .body(object("expiration-time", System.currentTimeMillis() + millis))
                .post(tokens);
        return admin.as(ok(reply).get("token").asText());
    }
}
