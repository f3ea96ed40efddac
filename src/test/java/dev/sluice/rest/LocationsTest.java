package dev.sluice.rest;

import static dev.sluice.testing.Api.uniqueName;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class LocationsTest extends InNewSchema {
    private final String root = unusedLocation();
    private final String rootPath = root.substring("file://".length());

    @Test
    void everySpellingIsOneLocation() {
        assertThat(locationOf(schema.register(rootPath + "/t/"))).isEqualTo(root + "/t");

        for (String spelling : List.of(root + "/t", root + "/t/", "file:" + rootPath + "/t", rootPath + "/t")) {
            assertInvalid(schema.register(spelling), "location");
        }
    }

    @Test
    void hadoopsNameForS3IsS3() {
        String key = "://example-bucket/" + uniqueName("t");

        assertThat(locationOf(schema.register("s3a" + key))).isEqualTo("s3" + key);
        assertInvalid(schema.register("s3" + key + "/"), "location");
    }

    @Test
    void tablesDoNotNestButMayBeSiblings() {
        ok(schema.register(root + "/t1"));

        assertInvalid(schema.register(root + "/t1/part"), "location");
        assertInvalid(schema.register(root), "location");
        for (String sibling : List.of("t10", "t", "t_", "T1", "t1-copy")) {
            ok(schema.register(root + "/" + sibling));
        }
    }

    @Test
    void theRuleHoldsAcrossCatalogsAndDialects() {
        ok(schema.register(root));
        ObjectNode inside = api.newSchema().classicRequest("clicks", "CSV").put("storage_location", root + "/csv");

        assertInvalid(api.classic().body(inside).post("/tables"), "location");
    }

    @Test
    void managedStorageIsNotForExternalTables() {
        ManagedTable dropped = schema.managedTable("dropped");
        dropped.delete().then().statusCode(204);

        for (String managed : List.of(
                schema.stage("staged").location(), schema.managedTable("live").location(), dropped.location())) {
            for (String location : List.of(managed, managed + "/inside", managed.replace("/_table", ""))) {
                assertThat(schema.register(location).statusCode()).as(location).isIn(400, 403);
            }
        }
    }

    @Test
    void aStorageRootMayBeSharedButLiesInNoTableAndNoManagedStorage() {
        ok(api.createCatalogAt(root + "/lake"));
        ok(api.createCatalogAt(root + "/lake"));
        ok(api.createCatalogAt(root + "/lake/team"));
        ok(schema.register(root + "/external"));
        String besideAManagedTable = schema.managedTable("live").location().replace("/_table", "/more");

        for (String inside : List.of(root + "/lake/tables/x", root + "/external/x", besideAManagedTable)) {
            assertInvalid(api.createCatalogAt(inside), "overlaps");
        }
    }

    @Test
    void nothingIsPlacedWhereAPurgeWillDeleteThoughTheStorageRootIsGone() {
        String catalog = ok(api.createCatalogAt(root)).get("name").asText();
        ok(api.classic().body(object("catalog_name", catalog, "name", "s")).post("/schemas"));
        String beside =
                new TestSchema(api, catalog, "s").managedTable("t").location().replace("/_table", "/copy");
        ok(api.classic().queryParam("force", true).delete("/catalogs/" + catalog));

        assertInvalid(schema.register(beside), "managed storage");
        assertInvalid(api.createCatalogAt(beside), "managed storage");
        assertInvalid(
                api.classic()
                        .body(object("name", uniqueName("l"), "url", beside))
                        .post("/external-locations"),
                "managed storage");
        ok(schema.register(root + "/tables/other"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "relative/path",
                "file:///",
                "file:///../x",
                "file:///data/%2e%2e/x",
                "s3://bucket",
                "s3:///key",
                "s3://bucket/a%2Fb",
                "s3://bucket/t?versionId=1",
                "s3://bucket/t#part",
                "ftp://localhost/t"
            })
    void aDoubtfulLocationIsRefused(String location) {
        assertInvalid(schema.register(location), "location");
    }

    private static String locationOf(Response created) {
        return ok(created).at("/metadata/location").asText();
    }
}
