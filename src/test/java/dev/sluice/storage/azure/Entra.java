package dev.sluice.storage.azure;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.cloud.Router;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** Stands in for Microsoft Entra, and for a machine's identity service. Its tokens are unsigned, which Azurite accepts. */
public final class Entra {
    public static final String TENANT = "11111111-1111-1111-1111-111111111111";
    public static final String CLIENT = "22222222-2222-2222-2222-222222222222";

    private Entra() {}

    /** The token's object id is the client id that was asked for. */
    public static Answer grant(Request request) {
        Map<String, String> asked =
                request.method().equals("GET") ? Receiver.fieldsOf(request.url().getRawQuery()) : request.form();
        long now = Instant.now().getEpochSecond();
        ObjectNode claims = object("iss", "https://sts.windows.net/" + TENANT + "/", "aud", "https://storage.azure.com")
                .put("tid", TENANT)
                .put("oid", asked.getOrDefault("client_id", CLIENT))
                .put("iat", now - 60)
                .put("nbf", now - 60)
                .put("exp", now + 3_600);
        String token = encoded(object("alg", "none")) + "." + encoded(claims) + ".";
        return new Answer(
                200,
                object(
                                "access_token",
                                token,
                                "token_type",
                                "Bearer",
                                "expires_in",
                                3_600,
                                "expires_on",
                                Long.toString(now + 3_600))
                        .toString());
    }

    /** A store whose service principal signs in at the receiver. */
    static Map<String, String> settings(String url, String endpoint, Receiver entra) {
        return TestSettings.store(
                "azure",
                "url",
                url,
                "endpoint",
                endpoint,
                "authority-host",
                entra.url(),
                "tenant-id",
                TENANT,
                "client-id",
                CLIENT,
                "client-secret",
                "hush");
    }

    static AzureKind kind(Map<String, String> settings, CoveringIdentities covers, Clock clock) {
        return new AzureKind(
                new Router<>(
                        ConfiguredAzure.all(TestSettings.read(AzureSettings.class, settings)),
                        TestSettings.DEFAULT_ROOT,
                        covers),
                clock);
    }

    private static String encoded(JsonNode part) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(part.toString().getBytes(StandardCharsets.UTF_8));
    }
}
