package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.log.read.VectorFile;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.Set;

/**
 * An {@code add}, {@code remove} or {@code cdc} that has passed the checks that need no table.
 *
 * @param file the decoded path, so that differently escaped paths of one file are equal
 * @param statistics the parsed {@code stats} of an {@code add}; otherwise an empty object
 */
record FileAction(int line, JsonValue json, String file, JsonValue statistics) {
    static final Set<String> KINDS = Set.of("add", "remove", "cdc");

    static FileAction parse(int line, JsonValue json) {
        JsonValue stats = json.get("stats");
        JsonNode statistics =
                json.path().equals("add") && stats.isPresent() ? Json.parse(stats.path(), stats.text()) : Json.object();
        FileAction action =
                new FileAction(line, json, decodedPath(json.get("path")), new JsonValue(stats.path(), statistics));
        action.statistics.get("numRecords").optional(count -> count.atLeast(0));
        json.get("size").optional(size -> size.atLeast(0));
        if (action.vector().isPresent()) {
            action.checkVector();
        }
        return action;
    }

    static String decodedPath(JsonValue path) {
        URI uri = uri(path);
        return Objects.toString(uri.getAuthority(), "") + uri.getPath();
    }

    boolean is(String kind) {
        return json.path().equals(kind);
    }

    /** Zero if the statistics do not say. */
    long records() {
        return statistics.node().path("numRecords").longValue();
    }

    JsonValue vector() {
        return json.get("deletionVector");
    }

    String logicalFile() {
        return DeletionVectors.logicalFile(file, vector().node());
    }

    private void checkVector() {
        JsonValue vector = vector();
        JsonValue where = vector.get("pathOrInlineDv");
        switch (vector.get("storageType").text()) {
            case "u" -> VectorFile.parse(where.text()).id();
            case "p" -> {
                if (!uri(where).getPath().startsWith("/")) {
                    throw where.invalid("must be an absolute path");
                }
            }
            case "i" -> {
                // Z85 writes four bytes as five characters.
                if (where.text().length() != (vector.get("sizeInBytes").integer() + 3) / 4 * 5) {
                    throw where.invalid("must hold sizeInBytes bytes in Z85");
                }
            }
            default -> throw vector.get("storageType").invalid("must be u, p or i");
        }
        vector.get("offset").optional(JsonValue::integer);
        long deleted = vector.get("cardinality").atLeast(0);
        if (is("add") && (!statistics.get("numRecords").isPresent() || records() < deleted)) {
            throw json.get("stats").invalid("must give numRecords, no fewer than the deletion vector's cardinality");
        }
    }

    private static URI uri(JsonValue path) {
        try {
            URI uri = new URI(path.text());
            if (uri.getPath() == null || uri.getPath().isEmpty()) {
                throw path.invalid("must name a file, but is " + Text.quote(path.text()));
            }
            return uri;
        } catch (URISyntaxException e) {
            throw path.invalid("must be a URI with its special characters escaped, but is " + Text.quote(path.text()));
        }
    }
}
