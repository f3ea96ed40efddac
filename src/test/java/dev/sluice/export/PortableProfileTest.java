package dev.sluice.export;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PortableProfileTest {
    private final Api api = Api.local();
    private final String catalog = Api.uniqueName("catalog");

    @BeforeEach
    void createPortableCatalog() {
        ok(api.classic()
                .body(object("name", catalog, "properties", object("sluice.table-profile", "portable")))
                .post("/catalogs"));
    }

    @Test
    void theNearestProfileDecides() {
        JsonNode portable = api.newSchema(catalog, "inherits").stage("t").reply();
        assertThat(portable.get("required-protocol").toString()).doesNotContain("deletionVectors");
        assertThat(portable.at("/required-properties/delta.columnMapping.mode").asText())
                .isEqualTo("none");
        assertThat(portable.at("/suggested-properties/delta.enableRowTracking").asText())
                .isEqualTo("false");

        assertThat(schemaWith("standard")
                        .stage("t")
                        .reply()
                        .get("required-protocol")
                        .toString())
                .contains("deletionVectors");
    }

    @Test
    void aMisspeltProfileIsRefusedWhenItIsSet() {
        JsonNode misspelt = object("sluice.table-profile", "portible");

        assertInvalid(
                api.classic()
                        .body(object("catalog_name", catalog, "name", "s", "properties", misspelt))
                        .post("/schemas"),
                "sluice.table-profile",
                "portible");
        assertInvalid(
                api.classic().body(object("properties", misspelt)).patch("/catalogs/" + catalog),
                "sluice.table-profile",
                "portible");
    }

    @Test
    void aPortableTableCannotSwitchOnWhatReadersLack() {
        ManagedTable table = api.newSchema(catalog, "sales").managedTable("t");

        Map.of(
                        "delta.enableDeletionVectors",
                        "true",
                        "delta.columnMapping.mode",
                        "name",
                        "delta.randomizeFilePrefixes",
                        "true")
                .forEach((key, on) -> assertInvalid(
                        table.propose(Updates.setProperties(key, on)).send(), key));
        table.commit(Updates.removeProperties("delta.randomizeFilePrefixes"));
    }

    private TestSchema schemaWith(String profile) {
        ok(api.classic()
                .body(object(
                        "catalog_name",
                        catalog,
                        "name",
                        profile,
                        "properties",
                        object("sluice.table-profile", profile)))
                .post("/schemas"));
        return new TestSchema(api, catalog, profile);
    }
}
