package dev.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Json;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** One HTTP/1.1 connection. The JDK's client would cost more CPU per request than the server does. */
final class Wire implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;
    private final String headers;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int limit;

    Wire(URI server, String token) throws IOException {
        if (!server.getScheme().equals("http")) {
            throw new IllegalArgumentException("The benchmark speaks plain HTTP, not " + server.getScheme());
        }
        socket = new Socket(server.getHost(), server.getPort() < 0 ? 80 : server.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(60_000);
        in = socket.getInputStream();
        headers = " HTTP/1.1\r\nHost: " + server.getAuthority()
                + (token.isEmpty() ? "" : "\r\nAuthorization: Bearer " + token)
                + "\r\nContent-Type: application/json\r\nContent-Length: ";
    }

    /** Returns the status. The request must be ASCII. */
    int send(String method, String path, String json) throws IOException {
        socket.getOutputStream()
                .write((method + " " + path + headers + json.length() + "\r\n\r\n" + json)
                        .getBytes(StandardCharsets.US_ASCII));
        int status = Integer.parseInt(readLine().substring(9, 12));
        int length = 0;
        boolean chunked = false;
        for (String header = readLine(); !header.isEmpty(); header = readLine()) {
            if (header.regionMatches(true, 0, "content-length:", 0, 15)) {
                length = Integer.parseInt(header.substring(15).trim());
            }
            chunked |= header.equalsIgnoreCase("transfer-encoding: chunked");
        }
        body.reset();
        readBody(length);
        while (chunked) {
            int size = Integer.parseInt(readLine(), 16);
            readBody(size);
            readLine();
            chunked = size > 0;
        }
        return status;
    }

    /** Like {@link #send}, for a request that must succeed. */
    Wire call(String method, String path, String json) throws IOException {
        int status = send(method, path, json);
        if (status / 100 != 2) {
            throw new IOException(method + " " + path + " answered " + status + ": " + text());
        }
        return this;
    }

    String text() {
        return body.toString(StandardCharsets.UTF_8);
    }

    JsonNode json() {
        return Json.parse(text());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String readLine() throws IOException {
        line.setLength(0);
        while (true) {
            fill();
            char next = (char) buffer[position++];
            if (next == '\n') {
                return line.substring(0, line.length() - 1);
            }
            line.append(next);
        }
    }

    private void readBody(int length) throws IOException {
        for (int left = length; left > 0; ) {
            fill();
            int count = Math.min(left, limit - position);
            body.write(buffer, position, count);
            position += count;
            left -= count;
        }
    }

    private void fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = in.read(buffer);
            if (limit < 0) {
                throw new EOFException("The server closed the connection");
            }
        }
    }
}
