package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stores such as HDFS, which the server never contacts. */
@QuarkusTest
@TestProfile(Authenticated.class)
class TableOnlySchemesTest {
    private final Api admin = Authenticated.admin();
    private final String folder = "/" + Api.uniqueName("lake");
    private final String onHdfs = "hdfs://localhost:8020" + folder;
    private TestSchema schema;

    @BeforeEach
    void createSchema() {
        schema = admin.newSchema();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hdfs://localhost:8020",
                "hdfs://NameService_1",
                "hdfs://",
                "wasbs://box@localhost",
                "oss://bucket"
            })
    void aTableIsRegisteredAndLoadedWithoutCredentials(String store) {
        String location = store + folder + "/t";
        ok(schema.createClassic(schema.classicRequest("t", "DELTA").put("storage_location", location + "/")));
        ok(schema.register(store + folder + "/t2"));

        assertThat(schema.table("t").metadata().get("location").asText()).isEqualTo(location);
        assertThat(ok(schema.listTables()).findValuesAsText("storage_location"))
                .contains(location)
                .hasSize(2);
        assertThat(admin.pathCredentials(location, "READ").statusCode()).isEqualTo(501);
        assertInvalid(schema.register(location + "/below"), "overlaps");
    }

    @Test
    void onlyAnAdministratorRegistersOne() {
        TestUser user = TestUser.create(admin).reaching(schema, "CREATE TABLE");

        assertThat(schema.via(user.api()).register(onHdfs).statusCode()).isEqualTo(403);
    }

    @Test
    void nothingButATablesLocationIsStoredWithSuchAScheme() {
        assertInvalid(admin.createCatalogAt(onHdfs), "only an external table");
        assertInvalid(
                admin.classic()
                        .body(object("name", Api.uniqueName("l"), "url", onHdfs))
                        .post("/external-locations"),
                "only an external table");

        ObjectNode request = TestSchema.externalRequest("t").put("location", onHdfs);
        request.set("properties", object("delta.universalFormat.enabledFormats", "iceberg"));
        ObjectNode iceberg = object("metadata-location", onHdfs + "/metadata/0.json", "converted-delta-version", 0);
        request.set("uniform", object("iceberg", iceberg.put("converted-delta-timestamp", 1_767_225_600_000L)));
        assertInvalid(schema.create(request), "uniform is not supported");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hdfs://user:secret@localhost", "hdfs://localhost:port", "oss://"})
    void theHostIsChecked(String store) {
        assertInvalid(schema.register(store + folder), "valid host");
    }
}
