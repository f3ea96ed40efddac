package dev.sluice.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server, called with one token. It follows no redirect, so the token goes nowhere else. */
public final class Api {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** A recovery or a transfer answers only when it has ended. */
    private static final Duration REPLY_TIMEOUT = Duration.ofHours(1);

    private final String url;
    private final @Nullable String token;
    private final HttpClient http;

    /** The address may end in the path of the classic API, as other clients want it. */
    public Api(String address, @Nullable String token) {
        this.url = address.strip().replaceFirst("(/api/2\\.1/unity-catalog)?/*$", "");
        this.token = token == null || token.isBlank() ? null : token.strip();
        if (!url.matches("(?i)https?://[^/?#@\\s]+(/[^?#\\s]*)?")) {
            throw Failure.misuse("A server's address has the form https://host:port, without a user or a query.");
        }
        if (this.token != null && !this.token.matches("[!-~]+")) {
            throw Failure.misuse("The token holds a space or a character beyond ASCII. Copy it again.");
        }
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    public String url() {
        return url;
    }

    public JsonNode get(Route route) {
        return send("GET", route, null);
    }

    public Optional<JsonNode> find(Route route) {
        return Failure.unless(() -> get(route), ExitCode.NOT_FOUND);
    }

    public JsonNode post(Route route, JsonNode body) {
        return send("POST", route, body);
    }

    public JsonNode patch(Route route, JsonNode body) {
        return send("PATCH", route, body);
    }

    public JsonNode delete(Route route) {
        return send("DELETE", route, null);
    }

    public JsonNode send(String method, Route route, @Nullable JsonNode body) {
        return parse(
                exchange(method, route, body == null ? null : body.toString().getBytes(StandardCharsets.UTF_8)));
    }

    public JsonNode upload(Route route, byte[] file) {
        return parse(exchange("PUT", route, file));
    }

    public String download(Route route) {
        return new String(exchange("GET", route, null), StandardCharsets.UTF_8);
    }

    /** The entries of every page, each fetched when it is reached. */
    public Stream<JsonNode> list(Route route, String field) {
        return list(route, get(route), field);
    }

    /** The same, for a caller that has the first page. */
    public Stream<JsonNode> list(Route route, JsonNode first, String field) {
        return pages(route, first).flatMap(page -> page.path(field).valueStream());
    }

    public Stream<JsonNode> pages(Route route) {
        return pages(route, get(route));
    }

    private Stream<JsonNode> pages(Route route, JsonNode first) {
        return Stream.iterate(
                        Optional.of(first),
                        Optional::isPresent,
                        page -> Optional.of(page.orElseThrow()
                                        .path(route.spelt("next-page-token"))
                                        .asText(""))
                                .filter(next -> !next.isEmpty())
                                .map(next -> get(route.with(route.spelt("page-token"), next))))
                .map(Optional::orElseThrow);
    }

    private byte[] exchange(String method, Route route, byte @Nullable [] body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + route))
                    .timeout(REPLY_TIMEOUT)
                    .header("User-Agent", "sluice-cli")
                    .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body));
            if (body != null) {
                request.header("Content-Type", "application/json");
            }
            if (token != null) {
                request.header("Authorization", "Bearer " + token);
            }
            HttpResponse<byte[]> reply = http.send(request.build(), BodyHandlers.ofByteArray());
            if (reply.statusCode() / 100 != 2) {
                throw new Failure(ExitCode.ofStatus(reply.statusCode()), explanation(reply));
            }
            return reply.body();
        } catch (IllegalArgumentException e) {
            throw new Failure(ExitCode.MISUSED, url + " is not a server's address.", e);
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new Failure(
                    ExitCode.UNAVAILABLE, "No server answers at " + url + ". Check the address, and that it runs.", e);
        } catch (IOException e) {
            throw new Failure(ExitCode.UNAVAILABLE, "The connection to " + url + " failed: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(ExitCode.UNAVAILABLE, "Interrupted.", e);
        }
    }

    private String explanation(HttpResponse<byte[]> reply) {
        if (reply.statusCode() == 401 && token == null) {
            return url + " needs a token. See --help for where to give it.";
        }
        return Failure.unless(
                        () -> parse(reply.body()).findValue("message") instanceof TextNode message
                                ? message.asText()
                                : "",
                        ExitCode.UNAVAILABLE)
                .filter(message -> !message.isEmpty())
                .map(message -> message.replace("with force=true", "with --force"))
                .orElse(url + " answered " + reply.statusCode() + ", and not as a Unity Catalog server does.");
    }

    private JsonNode parse(byte[] body) {
        try {
            return body.length == 0 ? Bodies.object() : Bodies.JSON.readTree(body);
        } catch (IOException e) {
            throw new Failure(
                    ExitCode.UNAVAILABLE, "The reply from " + url + " is not whole JSON. Check the address.", e);
        }
    }
}
