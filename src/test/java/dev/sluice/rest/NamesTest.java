package dev.sluice.rest;

import static dev.sluice.testing.Api.uniqueName;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class NamesTest extends InNewSchema {
    private static final List<String> IMPOSSIBLE =
            List.of("", "a.b", "a/b", "a b", "a\tb", "a\nb", "a\0b", "a\u007fb", "a\u0085b", "x".repeat(256));

    @Test
    void keepTheirCaseAndMatchWithoutIt() {
        String catalog = uniqueName("Mixed");
        ok(api.classic().body(object("name", catalog)).post("/catalogs"));
        String id = api.newSchema(catalog, "Sales").externalTable("Orders").id();
        TestTable shouted = new TestSchema(api, catalog.toUpperCase(Locale.ROOT), "SALES").table("ORDERS");

        assertThat(shouted.id()).isEqualTo(id);
        JsonNode classic = ok(api.classic().get("/tables/" + shouted.fullName()));
        assertThat(Stream.of("catalog_name", "schema_name", "name")
                        .map(key -> classic.get(key).asText()))
                .containsExactly(catalog, "Sales", "Orders");
        assertRefused(shouted.schema().create(externalRequest("orders")), 409, "AlreadyExistsException");
    }

    @Test
    void aRenameMayChangeOnlyTheCase() {
        TestTable table = schema.externalTable("orders");

        table.rename("Orders").then().statusCode(204);

        assertThat(ok(api.classic().get("/tables/" + table.fullName()))
                        .get("name")
                        .asText())
                .isEqualTo("Orders");
    }

    @Test
    void caseIsIgnoredBeyondAscii() {
        String id = schema.externalTable("Größe_Ä").id();

        assertThat(schema.table("grÖße_ä").id()).isEqualTo(id);
        assertRefused(schema.create(externalRequest("GRÖßE_ä")), 409, "AlreadyExistsException");
    }

    @Test
    void oddCharactersAreJustText() {
        for (String name : List.of("a-b", "o'hare", "50%", "a+b", "a;b=c", "q?#", "a\\b", "注文", "注".repeat(255))) {
            JsonNode created = ok(schema.create(externalRequest(name)));

            assertThat(ok(api.delta().get(schema.path() + "/tables/{table}", name)))
                    .as(name)
                    .isEqualTo(created);
            assertThat(ok(api.classic().get("/tables/{name}", schema.fullName() + "." + name))
                            .get("name")
                            .asText())
                    .isEqualTo(name);
        }
    }

    @Test
    void anImpossibleNameCannotBeGiven() {
        TestTable table = schema.externalTable("orders");
        for (String name : IMPOSSIBLE) {
            assertInvalid(schema.stageRequest(name), "name");
            assertInvalid(schema.create(externalRequest(name)), "name");
            assertInvalid(table.rename(name), "name");
            assertInvalid(api.classic().body(object("name", name)).post("/catalogs"), "name");
            assertInvalid(api.classic()
                    .body(object("catalog_name", schema.catalog(), "name", name))
                    .post("/schemas"));
            assertInvalid(api.classic().body(object("new_name", name)).patch("/schemas/" + schema.fullName()), "name");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%2Ftmp%2Fx", "a%20b", "a%00b", "file%3A%2Ftmp%2Fx.parquet"})
    void anImpossibleNameIsNotFound(String encoded) {
        assertRefused(raw(Api.DELTA + schema.table(encoded).path()), 404, "NoSuchTableException");
        assertRefused(
                raw(Api.DELTA + new TestSchema(api, "a", encoded).table("t").path()), 404, "NoSuchSchemaException");
        assertRefused(raw(Api.CLASSIC + "/catalogs/" + encoded), 404, "CATALOG_NOT_FOUND");
        assertRefused(raw(Api.CLASSIC + "/schemas/" + schema.catalog() + "." + encoded), 404, "SCHEMA_NOT_FOUND");
        assertRefused(raw(Api.CLASSIC + "/tables/" + schema.fullName() + "." + encoded), 404, "TABLE_NOT_FOUND");
    }

    private Response raw(String path) {
        return api.request().urlEncodingEnabled(false).get(path);
    }
}
