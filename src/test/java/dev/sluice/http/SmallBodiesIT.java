package dev.sluice.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which a small body can arrive, or fail to. */
class SmallBodiesIT {
    @AutoClose
    private static final ServerProcess SERVER =
            new ServerProcess().env("QUARKUS_HTTP_READ_TIMEOUT", "3S").start();

    private final String name = Api.uniqueName("c");
    private final String body = "{\"name\":\"" + name + "\"}";

    @ParameterizedTest
    @CsvSource({"HTTP_1_1,false", "HTTP_1_1,true", "HTTP_2,false", "HTTP_2,true"})
    void itArrivesOverEitherProtocol(HttpClient.Version version, boolean expectContinue) throws Exception {
        HttpClient client = HttpClient.newBuilder().version(version).build();
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(SERVER.url() + Api.CLASSIC + "/catalogs"));
        // The first request upgrades the connection.
        client.send(request.build(), BodyHandlers.discarding());

        HttpResponse<String> reply = client.send(
                request.expectContinue(expectContinue)
                        .POST(BodyPublishers.ofString(body))
                        .build(),
                BodyHandlers.ofString());

        assertThat(reply.version()).isEqualTo(version);
        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(reply.body()).contains(name);
    }

    @Test
    void itMayComeInPieces() throws IOException {
        try (Socket socket = sendAllButTheLastByte()) {
            socket.getOutputStream().write('}');

            assertThat(replyOn(socket)).startsWith("HTTP/1.1 200").contains(name);
        }
    }

    @Test
    void oneThatStallsIsRefusedAndItsConnectionClosed() throws IOException {
        try (Socket socket = sendAllButTheLastByte()) {
            assertThat(replyOn(socket)).startsWith("HTTP/1.1 400").contains("did not arrive whole");
        }

        assertLeftNothing();
    }

    @Test
    void oneThatBreaksOffFreesItsPlace() throws IOException {
        sendAllButTheLastByte().close();

        assertLeftNothing();
    }

    private Socket sendAllButTheLastByte() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), SERVER.port());
        socket.setSoTimeout(30_000);
        String request =
                "POST %s/catalogs HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                        .formatted(Api.CLASSIC, body.length(), body.substring(0, body.length() - 1));
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
        awaitRunning(1);
        return socket;
    }

    private void assertLeftNothing() {
        awaitRunning(0);
        Api.at(SERVER.url()).classic().get("/catalogs/" + name).then().statusCode(404);
        assertThat(SERVER.output()).doesNotContain("ERROR");
    }

    private static void awaitRunning(int requests) {
        await().until(() -> Metrics.of(SERVER.url()).sum("sluice_requests_running") == requests);
    }

    private static String replyOn(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
