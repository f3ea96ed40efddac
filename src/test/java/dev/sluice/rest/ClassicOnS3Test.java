package dev.sluice.rest;

import static dev.sluice.testing.Columns.standard;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.testing.Minio;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

@QuarkusTest
class ClassicOnS3Test extends InNewSchema {
    @Test
    void aClientWritesALogWithAPathCredentialAndReadsItWithTheTables() {
        Location folder = Location.parse(Minio.shared().newFolder());
        String key = TableLayout.publishedCommit(folder, 0).key();
        String log = object("protocol", object("minReaderVersion", 1, "minWriterVersion", 2)) + "\n"
                + object(
                        "metaData",
                        object(
                                "id",
                                "t",
                                "format",
                                object("provider", "parquet", "options", object()),
                                "schemaString",
                                standard().toString(),
                                "partitionColumns",
                                array(),
                                "configuration",
                                object()));
        try (S3Client writer = client(
                "/temporary-path-credentials", object("url", folder.toString(), "operation", "PATH_CREATE_TABLE"))) {
            writer.putObject(put -> put.bucket(folder.bucket()).key(key), RequestBody.fromString(log));
        }

        JsonNode table = ok(api.classic()
                .body(schema.classicRequest("t", "DELTA")
                        .put("storage_location", folder.toString())
                        .without("columns"))
                .post("/tables"));

        assertThat(table.get("columns").findValuesAsText("name")).containsExactly("id", "region");
        try (S3Client reader = client(
                "/temporary-table-credentials", object("table_id", table.get("table_id"), "operation", "READ"))) {
            assertThat(reader.getObjectAsBytes(
                                    get -> get.bucket(folder.bucket()).key(key))
                            .asUtf8String())
                    .isEqualTo(log);
            assertThatThrownBy(() -> reader.deleteObject(
                            delete -> delete.bucket(folder.bucket()).key(key)))
                    .isInstanceOfSatisfying(
                            S3Exception.class,
                            denied -> assertThat(denied.statusCode()).isEqualTo(403));
        }
    }

    private S3Client client(String route, JsonNode request) {
        JsonNode keys = ok(api.classic().body(request).post(route)).get("aws_temp_credentials");
        JsonNode config = object(
                "s3.access-key-id",
                keys.get("access_key_id"),
                "s3.secret-access-key",
                keys.get("secret_access_key"),
                "s3.session-token",
                keys.get("session_token"));
        return Minio.shared().client(object("storage-credentials", array(object("config", config))));
    }
}
