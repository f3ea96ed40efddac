package dev.sluice.http;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for an OTLP/HTTP collector. It keeps what arrives undecoded: protobuf leaves text and ids as they are. */
final class Collector implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<String> batches = new CopyOnWriteArrayList<>();

    Collector() throws IOException {
        server.createContext("/v1/traces", exchange -> {
            try (exchange) {
                batches.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    String received() {
        return String.join("", batches);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
