package dev.sluice.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** An HTTP server on loopback that keeps what it is sent. */
public final class Receiver implements AutoCloseable {
    public record Request(String method, URI url, Headers headers, String body) {
        public JsonNode json() {
            return Json.parse(body);
        }

        /** The fields of a form. */
        public Map<String, String> form() {
            return fieldsOf(body);
        }

        public String header(String name) {
            return headers.getFirst(name);
        }
    }

    public record Answer(int status, String body, Map<String, String> headers) {
        public static final Answer OK = new Answer(200, "");

        public Answer(int status, String body) {
            this(status, body, Map.of());
        }
    }

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Function<Request, Answer> behaviour = request -> Answer.OK;

    public Receiver() {
        this(null);
    }

    /** Speaks HTTPS if it gets a context. */
    public Receiver(SSLContext tls) {
        try {
            server = tls == null ? HttpServer.create() : HttpsServer.create();
            if (server instanceof HttpsServer secure) {
                secure.setHttpsConfigurator(new HttpsConfigurator(tls));
            }
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    /** Decodes a form or a query. */
    public static Map<String, String> fieldsOf(String encoded) {
        return Stream.of(encoded.split("&"))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(
                        field -> field[0], field -> URLDecoder.decode(field[1], StandardCharsets.UTF_8)));
    }

    public void answer(Function<Request, Answer> behaviour) {
        this.behaviour = behaviour;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port();
    }

    public List<Request> awaitRequests(int count) {
        await().atMost(Duration.ofSeconds(60)).until(() -> requests.size() >= count);
        return List.copyOf(requests);
    }

    /** For a behaviour that holds its answer back. Closing the receiver ends the wait. */
    public static Answer after(CountDownLatch release) {
        try {
            return new Answer(release.await(60, TimeUnit.SECONDS) ? 200 : 500, "");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Answer(500, "");
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            requests.add(request);
            Answer answer = behaviour.apply(request);
            byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
            if (answer.status() / 100 == 3) {
                exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
            }
            answer.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
