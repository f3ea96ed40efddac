package dev.sluice.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Sends each request to either replica, as a load balancer would, and shuns one for a while after it gave no reply. */
final class Client {
    static final Duration PATIENCE = Duration.ofSeconds(2);

    /** The status is 0 if no reply came. */
    record Reply(long askedAt, int status, String body) {}

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();

    private final List<String> urls;
    private final Random random;
    private int shunned;
    private int shunnedFor;

    Client(List<String> urls, Random random) {
        this.urls = urls;
        this.random = random;
    }

    /** A GET if the body is null. */
    Reply send(String path, JsonNode body) throws InterruptedException {
        int replica = shunnedFor-- > 0 ? (shunned + 1) % urls.size() : random.nextInt(urls.size());
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(urls.get(replica) + Api.DELTA + path))
                .header("Content-Type", "application/json")
                .timeout(PATIENCE);
        if (body != null) {
            request.POST(BodyPublishers.ofString(body.toString()));
        }
        long askedAt = System.nanoTime();
        try {
            HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new Reply(askedAt, response.statusCode(), response.body());
        } catch (IOException e) {
            shunned = replica;
            shunnedFor = 50;
            return new Reply(askedAt, 0, e.toString());
        }
    }
}
