package dev.sluice.spark.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;

/** JSON over HTTP as one caller, to set a test up and to see what the server has recorded. An empty token is no token. */
public record Api(String url, String token) {
    public static final String CLASSIC = "/api/2.1/unity-catalog";
    public static final String DELTA = CLASSIC + "/delta/v1";
    public static final String SLUICE = "/api/sluice/v1";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, JsonNode body) {}

    /** The path of {@code catalog.schema.table} below {@link #DELTA} or {@link #SLUICE}. */
    public static String tablePath(String fullName) {
        return "/catalogs/%s/schemas/%s/tables/%s".formatted((Object[]) fullName.split("\\.", 3));
    }

    public void createCatalog(String name) {
        post(CLASSIC + "/catalogs", Map.of("name", name));
    }

    public void createSchema(String catalog, String name) {
        post(CLASSIC + "/schemas", Map.of("catalog_name", catalog, "name", name));
    }

    public JsonNode loadTable(String fullName) {
        return get(DELTA + tablePath(fullName));
    }

    public JsonNode metadata(String fullName) {
        return loadTable(fullName).required("metadata");
    }

    public long latestVersion(String fullName) {
        return loadTable(fullName).required("latest-table-version").asLong();
    }

    public JsonNode get(String path) {
        return succeed("GET", path, null);
    }

    public JsonNode post(String path, Object body) {
        return succeed("POST", path, body);
    }

    /** Like {@link #send}, but fails the test unless the status is 2xx. */
    public JsonNode succeed(String method, String path, Object body) {
        Reply reply = send(method, path, body);
        assertThat(reply.status()).as("%s %s: %s", method, path, reply.body()).isBetween(200, 299);
        return reply.body();
    }

    /** The body is null for none, a string of JSON, or a value for Jackson to serialize. */
    public Reply send(String method, String path, Object body) {
        try {
            var request = HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofSeconds(30));
            if (!token.isEmpty()) {
                request.header("Authorization", "Bearer " + token);
            }
            if (body == null) {
                request.method(method, BodyPublishers.noBody());
            } else {
                String json = body instanceof String text ? text : JSON.writeValueAsString(body);
                request.header("Content-Type", "application/json").method(method, BodyPublishers.ofString(json));
            }
            HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new Reply(response.statusCode(), JSON.readTree(response.body()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
