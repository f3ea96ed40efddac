package dev.sluice.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AnnotationKeyword;
import io.restassured.RestAssured;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The OpenAPI document as the server serves it, after the files of {@code openapi/} are merged. */
public final class OpenApiDocument {
    private static final Set<String> METHODS = Set.of("get", "head", "post", "put", "patch", "delete");
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            Dialect.builder(Dialects.getOpenApi31())
                    .keyword(new AnnotationKeyword("components"))
                    .build(),
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    /** All the servers of a test run come from one build, so one download serves for them all. */
    private static OpenApiDocument served;

    private final JsonNode root;
    private final List<Operation> operations = new ArrayList<>();
    private final Map<JsonNode, Schema> validators = new ConcurrentHashMap<>();

    /** {@code parameters} holds those of the path item and the operation's own, with references followed. */
    public record Operation(String method, String path, Pattern pattern, JsonNode node, List<JsonNode> parameters) {
        public String id() {
            return node.path("operationId").asText();
        }

        public JsonNode jsonRequest() {
            return node.at("/requestBody/content/application~1json");
        }

        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    private OpenApiDocument(JsonNode root) {
        this.root = root;
        forbidUnlistedFields(root);
        for (Map.Entry<String, JsonNode> path : root.get("paths").properties()) {
            METHODS.stream()
                    .filter(path.getValue()::has)
                    .forEach(method -> operations.add(read(method, path.getKey(), path.getValue())));
        }
        // A literal segment wins over a parameter, as it does in the server.
        operations.sort(Comparator.comparing(operation -> operation.path().split("\\{", -1).length));
    }

    public static synchronized OpenApiDocument servedAt(String url) {
        if (served == null) {
            served = new OpenApiDocument(Json.ok(RestAssured.get(url + "/q/openapi?format=json")));
        }
        return served;
    }

    public JsonNode root() {
        return root;
    }

    public List<Operation> operations() {
        return List.copyOf(operations);
    }

    public Operation operationWithId(String id) {
        return operations.stream()
                .filter(operation -> operation.id().equals(id))
                .findAny()
                .orElseThrow();
    }

    public Optional<Operation> operation(String method, String rawPath) {
        return operations.stream()
                .filter(operation -> operation.method().equals(method))
                .filter(operation -> operation.pattern().matcher(rawPath).matches())
                .findFirst();
    }

    /** The target of a {@code $ref}, or the node itself if it is not one. */
    public JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? root.at(node.get("$ref").asText().substring(1)) : node;
    }

    /** The ways in which {@code value} departs from {@code schema}, which may refer to the document's components. */
    public List<String> violations(JsonNode schema, JsonNode value) {
        return validators.computeIfAbsent(schema, this::compile).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    private Schema compile(JsonNode schema) {
        return REGISTRY.getSchema(Json.object("allOf", Json.array(schema), "components", root.get("components")));
    }

    private Operation read(String method, String path, JsonNode item) {
        JsonNode node = item.get(method);
        List<JsonNode> parameters = Stream.of(item, node)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(this::resolve)
                .toList();
        // OpenAPI cannot say that a parameter may hold slashes. By our convention, one named path does.
        Pattern pattern = Pattern.compile(
                path.replace(".", "\\.").replace("{path}", ".+").replaceAll("\\{[^}]+}", "[^/]+") + "/?");
        return new Operation(method.toUpperCase(Locale.ROOT), path, pattern, node, parameters);
    }

    /**
     * Clients are told to expect new fields, but the server must not send one that the document leaves out. A schema
     * that is meant to be open, or to be part of an {@code allOf}, says so with {@code additionalProperties}.
     */
    private static void forbidUnlistedFields(JsonNode node) {
        if ("object".equals(node.path("type").textValue()) && node.has("properties")) {
            ((ObjectNode) node).putIfAbsent("additionalProperties", Json.parse("false"));
        }
        node.forEach(OpenApiDocument::forbidUnlistedFields);
    }
}
