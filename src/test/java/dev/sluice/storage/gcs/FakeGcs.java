package dev.sluice.storage.gcs;

import static io.restassured.RestAssured.given;

import dev.sluice.storage.Emulator;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.TestSettings;
import java.io.IOException;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** fake-gcs-server with one bucket. It accepts any token, so it enforces no boundary. */
public final class FakeGcs implements AutoCloseable {
    public static final String URL = "gs://lake";

    public final GoogleTokens tokens;

    private final Emulator emulator;

    public FakeGcs() throws IOException, GeneralSecurityException {
        emulator = Emulator.start(
                "fake-gcs-server",
                port -> List.of(
                        "-scheme=http", "-host=127.0.0.1", "-port=" + port, "-backend=memory", "-log-level=error"));
        tokens = new GoogleTokens();
        given().baseUri(endpoint())
                .port(emulator.port())
                .contentType("application/json")
                .body("{\"name\": \"lake\"}")
                .post("/storage/v1/b")
                .then()
                .statusCode(200);
    }

    /** Of a store named {@code google}. */
    public Map<String, String> settings() {
        return tokens.settings(URL, endpoint());
    }

    public String endpoint() {
        return "http://127.0.0.1:" + emulator.port();
    }

    public StoreKind kind() {
        return kind(settings());
    }

    static StoreKind kind(Map<String, String> settings) {
        return GoogleTokens.kind(settings, TestSettings.UNCOVERED, Clock.systemUTC());
    }

    @Override
    public void close() {
        tokens.close();
        emulator.close();
    }
}
