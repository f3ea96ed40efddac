package dev.sluice.http;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.sluice.model.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Serves the files of {@code openapi/} as one document. It merges them at the first request: Quarkus's own extension would do
 * that during the start, and add an eighth to it.
 */
@Singleton
final class OpenApiRoute {
    private static final String PATH = "/q/openapi";
    private static final String JSON = "application/json";

    private record Document(Buffer json, Buffer yaml) {}

    private final boolean enabled;
    private @Nullable Document document;

    /** The extension's settings still apply. The first is its older name. */
    OpenApiRoute(
            @ConfigProperty(name = "quarkus.smallrye-openapi.enable") Optional<Boolean> enable,
            @ConfigProperty(name = "quarkus.smallrye-openapi.enabled", defaultValue = "true") boolean enabled) {
        this.enabled = enable.orElse(enabled);
    }

    void install(@Observes Router router) {
        if (!enabled) {
            return;
        }
        for (String suffix : List.of("", ".json", ".yaml", ".yml")) {
            router.route(PATH + suffix)
                    .method(HttpMethod.GET)
                    .method(HttpMethod.HEAD)
                    .blockingHandler(context -> send(context, suffix), false);
            router.options(PATH + suffix)
                    .handler(context -> context.response()
                            .putHeader(HttpHeaders.ALLOW, "GET, HEAD, OPTIONS")
                            .end());
        }
    }

    private void send(RoutingContext context, String suffix) {
        boolean asJson = suffix.isEmpty() ? asksForJson(context) : suffix.equals(".json");
        context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, (asJson ? JSON : "application/yaml") + ";charset=UTF-8")
                .end(asJson ? document().json() : document().yaml());
    }

    private static boolean asksForJson(RoutingContext context) {
        return "json".equalsIgnoreCase(context.queryParams().get("format"))
                || String.valueOf(context.request().getHeader(HttpHeaders.ACCEPT))
                        .contains(JSON);
    }

    private synchronized Document document() {
        if (document == null) {
            document = merge();
        }
        return document;
    }

    private static Document merge() {
        YAMLMapper yaml = YAMLMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE)
                .build();
        ObjectNode merged = Json.object();
        try (InputStream files = OpenApiRoute.class.getResourceAsStream("/openapi-parts.yaml");
                MappingIterator<ObjectNode> parts =
                        yaml.readerFor(ObjectNode.class).readValues(files)) {
            while (parts.hasNextValue()) {
                yaml.updateValue(merged, parts.nextValue());
            }
            return new Document(
                    Buffer.buffer(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(merged)),
                    Buffer.buffer(yaml.writeValueAsBytes(merged)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
