package dev.sluice.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Sends a request's target byte for byte, where an HTTP library would put it right. */
public record RawHttp(String url, String token) {
    public record Reply(int status, String body) {}

    public Reply send(String method, String target) {
        return send(method, target, "");
    }

    public Reply send(String method, String target, String body) {
        URI server = URI.create(url);
        // An HTTP/1.0 reply is never chunked, and ends with its connection.
        String request = "%s %s HTTP/1.0\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(
                        method,
                        target,
                        server.getAuthority(),
                        token,
                        body.getBytes(StandardCharsets.UTF_8).length,
                        body);
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            String[] reply =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(reply[0].split(" ", 3)[1]), reply[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
