package dev.sluice.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.ContractFilter;
import dev.sluice.testing.OpenApiDocument;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that an HTTP library would put right before it sent them. */
@QuarkusTest
class RawRequestsTest {
    private static final String CATALOGS = Api.CLASSIC + "/catalogs";
    private static final String JSON = "Content-Type: application/json\r\n";
    private static final String CHUNKED = "Transfer-Encoding: chunked\r\n";
    private static final int LIMIT = 16 << 20;

    private final Api api = Api.local();

    @ParameterizedTest
    @ValueSource(strings = {"", JSON, "Content-Length: 0\r\n", "Content-Type: text/plain\r\nContent-Length: 0\r\n"})
    void anEmptyBodyIsCalledMissing(String headers) throws IOException {
        assertThat(post(CATALOGS, headers, "", 400)).contains("The request body is required");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Content-Type: TEXT/plain;charset=utf-8\r\n",
                "Content-Type: multipart/form-data; boundary=x\r\n",
                "Content-Type: application/x-www-form-urlencoded\r\n"
            })
    void aBodyNotLabelledAsJsonIsTakenFromCurlButNotFromAWebPage(String type) throws IOException {
        String name = Api.uniqueName("c");
        String body = "{\"name\":\"" + name + "\"}";
        String headers = type + "Content-Length: " + body.length() + "\r\n";

        assertThat(post(CATALOGS, headers + "Origin: https://example.com\r\n", body, 403))
                .contains("Origin");
        api.classic().get("/catalogs/" + name).then().statusCode(404);
        assertThat(post(CATALOGS, headers, body, 200)).contains(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {CATALOGS, Api.DELTA + "/catalogs/a/schemas/b/tables"})
    void aBodyTooLargeIsRefusedBeforeItIsSent(String path) throws IOException {
        String headers = JSON + "Content-Length: " + (LIMIT + 1) + "\r\n";

        assertThat(post(path, headers, "", 413)).contains(Integer.toString(LIMIT));
    }

    @Test
    void aBodyOfUnannouncedLengthIsHeldToTheLimit() throws IOException {
        post(CATALOGS, JSON + CHUNKED, chunkedCreate(LIMIT), 200);

        assertThat(post(CATALOGS, JSON + CHUNKED, chunkedCreate(LIMIT + 1), 413))
                .contains(Integer.toString(LIMIT));
    }

    private static String chunkedCreate(int size) {
        String create = "{\"name\":\"" + Api.uniqueName("c") + "\"}";
        return "%x\r\n%s%s\r\n0\r\n\r\n".formatted(size, " ".repeat(size - create.length()), create);
    }

    /** Returns the reply's body, having checked its status and held it against the OpenAPI document. */
    private String post(String path, String headers, String body, int status) throws IOException {
        URI server = URI.create(api.url());
        String request = "POST %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n%s\r\n%s"
                .formatted(path, server.getAuthority(), headers, body);
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            String[] reply =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);

            assertThat(reply[0]).as(reply[1]).startsWith("HTTP/1.1 " + status).containsIgnoringCase(JSON.strip());
            new ContractFilter(OpenApiDocument.servedAt(api.url()))
                    .check("POST", path, status, "application/json", reply[1]);
            return reply[1];
        }
    }
}
