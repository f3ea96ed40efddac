package dev.sluice.rest;

import static dev.sluice.testing.Columns.standard;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.LogActions.legacyProtocol;
import static dev.sluice.testing.LogActions.lines;
import static dev.sluice.testing.LogActions.metaData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.testing.Minio;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

@QuarkusTest
class ClassicOnS3Test extends InNewSchema {
    @Test
    void aClientWritesALogWithAPathCredentialAndReadsItWithTheTables() {
        Location folder = Location.parse(Minio.shared().newFolder());
        String key = TableLayout.publishedCommit(folder, 0).key();
        String log = lines(legacyProtocol(), List.of(metaData(standard(), object())));
        try (S3Client writer = client(
                "/temporary-path-credentials", object("url", folder.toString(), "operation", "PATH_CREATE_TABLE"))) {
            writer.putObject(put -> put.bucket(folder.bucket()).key(key), RequestBody.fromString(log));
        }

        JsonNode table = ok(schema.createClassic(schema.classicRequest("t", "DELTA")
                .put("storage_location", folder.toString())
                .without("columns")));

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
        return Minio.shared()
                .client(AwsSessionCredentials.create(
                        keys.get("access_key_id").asText(),
                        keys.get("secret_access_key").asText(),
                        keys.get("session_token").asText()));
    }
}
