package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static dev.sluice.testing.Updates.removeDomains;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setDomain;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import io.quarkus.test.junit.QuarkusTest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class BadRequestsTest extends InNewSchema {
    @Test
    void anUnknownRouteAnswersInItsDialect() {
        assertRefused(api.delta().get("/nothing/here"), 404, "NotFoundException");
        assertRefused(api.sluice().post("/nothing"), 404, "NotFoundException");
        assertRefused(api.classic().get("/nothing"), 404, "NOT_FOUND");
        assertRefused(api.request().get("/api/2.0/settings/types/default_namespace_ws"), 404, "NOT_FOUND");
    }

    @Test
    void aWrongMethodAnswersInItsDialect() {
        assertRefused(api.delta().put(schema.table("orders").path()), 405, "BadRequestException", "PUT");
        assertRefused(api.classic().put("/catalogs"), 405, "INVALID_ARGUMENT", "PUT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "\"orders\"",
                "{\"name\":",
                "{\"name\":\"a\"} trailing",
                "{\"name\":\"a\"}{\"name\":\"b\"}",
                "{\"name\":\"a\",\"name\":\"b\"}"
            })
    void aBodyThatIsNotOneJsonObjectIsRefused(String body) {
        assertInvalid(api.delta().body(body).post(schema.path() + "/staging-tables"));
        assertInvalid(api.classic().body(body).post("/catalogs"));
    }

    @Test
    void bytesThatAreNotUtf8AreRefused() {
        byte[] latin1 = "{\"name\":\"größe\"}".getBytes(StandardCharsets.ISO_8859_1);

        assertInvalid(api.delta().body(latin1).post(schema.path() + "/staging-tables"));
    }

    @Test
    void aByteOrderMarkAndACharsetAreAccepted() {
        byte[] marked = ("\uFEFF" + externalRequest("größe")).getBytes(StandardCharsets.UTF_8);

        ok(api.delta()
                .contentType("application/json; charset=UTF-8")
                .body(marked)
                .post(schema.path() + "/tables"));

        schema.table("größe").exists().then().statusCode(204);
    }

    @Test
    void unknownFieldsArePassedOver() {
        ManagedTable table = schema.managedTable("orders");
        Proposal proposal = table.propose(setProperties("team", "sales"));
        for (String where : List.of("/requirements/0", "/updates/0", "/updates/0/commit", "/updates/1")) {
            proposal.request().withObject(where).set("newer", object("a", array(1, null)));
        }
        proposal.request().put("newer", true);

        ok(proposal.send());

        assertThat(table.property("team")).isEqualTo("sales");
    }

    /** Each row puts a JSON value at one place of a good create, and gives the field that the error must name. */
    @Test
    void aWrongValueIsRefusedByName() {
        """
        /name                        | 7                     | name
        /name                        | null                  | name
        /table-type                  | "VIEW"                | table-type
        /table-type                  | 1                     | table-type
        /location                    | ["/tmp/x"]            | location
        /location                    | "/tmp/a\\u0000b"      | location
        /comment                     | true                  | comment
        /comment                     | "a\\u0000b"           | comment
        /comment                     | "half a pair \\ud83d" | comment
        /columns                     | null                  | columns
        /columns/fields              | [null]                | fields
        /columns/fields              | {}                    | fields
        /columns/fields/0/name       | "a\\u0000b"           | name
        /columns/fields/0/type       | 7                     | type
        /columns/fields/0/nullable   | "yes"                 | nullable
        /columns/fields/0/metadata   | []                    | metadata
        /partition-columns           | "region"              | partition-columns
        /partition-columns           | [null]                | partition-columns
        /properties                  | []                    | properties
        /properties/team             | null                  | team
        /properties/team             | 7                     | team
        /properties/team             | "a\\u0000b"           | team
        /properties                  | {"a\\u0000b":"c"}     | properties
        /protocol                    | null                  | protocol
        /protocol/min-reader-version | "1"                   | min-reader-version
        /protocol/min-reader-version | 1.5                   | min-reader-version
        /protocol/min-reader-version | 0                     | min-reader-version
        /protocol/min-writer-version | 4294967298            | min-writer-version
        /protocol/writer-features    | [null]                | writer-features
        /domain-metadata             | []                    | domain-metadata
        /last-commit-timestamp-ms    | null                  | last-commit-timestamp-ms
        /last-commit-timestamp-ms    | 99999999999999999999  | last-commit-timestamp-ms
        """.lines().map(row -> row.split(" *\\| ")).forEach(row -> assertThatCode(
                        () -> assertInvalid(schema.create(spoil(externalRequest("orders"), row[0], row[1])), row[2]))
                .as("%s = %s", row[0], row[1])
                .doesNotThrowAnyException());

        schema.table("orders").exists().then().statusCode(404);
    }

    @Test
    void nullElementsAndNulAreRefusedInUpdatesAndClassicBodies() {
        ManagedTable table = schema.managedTable("orders");
        JsonNode before = ok(table.load());

        assertInvalid(table.update(setComment("Fine"), null), "updates");
        assertInvalid(table.send(table.updateRequest(setComment("a")).set("requirements", array((Object) null))));
        assertInvalid(table.update(removeProperties("a", null)), "removals");
        assertInvalid(table.update(removeDomains("a", null)), "domains");
        assertInvalid(table.update(setProperties("team", null)), "team");
        assertInvalid(table.update(setComment("a\0b")), "comment");
        assertInvalid(table.update(setDomain("example", object("key", "a\0b"))), "example");
        assertThat(ok(table.load())).isEqualTo(before);

        assertInvalid(api.classic().body(object("name", "c", "comment", "a\0b")).post("/catalogs"), "comment");
        assertInvalid(api.classic()
                .body(object("name", "c", "properties", object("k", null)))
                .post("/catalogs"));
        JsonNode nullColumn = schema.classicRequest("t", "CSV").set("columns", array((Object) null));
        assertInvalid(schema.createClassic(nullColumn), "columns");
    }

    private static String spoil(ObjectNode request, String pointer, String json) {
        int slash = pointer.lastIndexOf('/');
        ((ObjectNode) request.at(pointer.substring(0, slash))).put(pointer.substring(slash + 1), "HERE");
        return request.toString().replace("\"HERE\"", json);
    }
}
