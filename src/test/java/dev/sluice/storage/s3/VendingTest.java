package dev.sluice.storage.s3;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.testing.Api;
import dev.sluice.testing.Minio;
import dev.sluice.testing.MinioStores;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What MinIO lets the holder of a vended credential do. */
@QuarkusTest
class VendingTest {
    private final Api api = Api.local();
    private Minio minio;
    private Location folder;

    @BeforeEach
    void needMinio() {
        minio = Minio.shared();
        folder = Location.parse(minio.newFolder());
    }

    @Test
    void readCredentialsReadAndCannotWrite() {
        try (S3Table table = new S3Table(S3Table.schemaAt(api, folder.toString()), "t");
                S3Client reader = minio.client(ok(table.credentials("READ")))) {
            Location file = Location.parse(table.location()).child("data");
            table.put("data", "rows");

            assertThat(get(reader, file)).isEqualTo("rows");
            assertThat(list(reader, file.parent().key() + "/")).contains(file.key());
            assertDenied(() -> put(reader, file));
            assertDenied(() ->
                    reader.deleteObject(delete -> delete.bucket(file.bucket()).key(file.key())));
            assertDenied(() -> reader.createMultipartUpload(
                    upload -> upload.bucket(file.bucket()).key(file.key())));
        }
    }

    @Test
    void aManagedTablesCredentialsReachNeitherASiblingNorTheParent() {
        TestSchema schema = S3Table.schemaAt(api, folder.toString());
        StagedTable staged = schema.stage("staged");
        Location stagedAt = Location.parse(staged.location());
        try (S3Table table = new S3Table(schema, "t");
                S3Table sibling = new S3Table(schema, "sibling")) {
            Location other = Location.parse(sibling.location());
            for (String operation : List.of("READ", "READ_WRITE")) {
                assertConfined(ok(table.credentials(operation)), Location.parse(table.location()), other);
            }
            assertConfined(staged.reply(), stagedAt, other);
            assertConfined(ok(api.delta().get("/staging-tables/{id}/credentials", staged.id())), stagedAt, other);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t1", "o'brien {a,b} [c]", "größe+表", "50%25"})
    void aPathsCredentialsStopAtItsSlash(String name) {
        Location path = Location.parse(folder + "/" + name);
        assertConfined(ok(api.pathCredentials(path.toString(), "READ_WRITE")), path, Location.parse(path + "0"));
    }

    @Test
    void writeCredentialsUploadInPartsAndDelete() {
        Location file = folder.child("large");
        try (S3Client s3 = minio.client(ok(api.pathCredentials(folder.toString(), "READ_WRITE")))) {
            String abandoned = s3.createMultipartUpload(
                            start -> start.bucket(file.bucket()).key(file.key()))
                    .uploadId();
            s3.abortMultipartUpload(
                    abort -> abort.bucket(file.bucket()).key(file.key()).uploadId(abandoned));
            String id = s3.createMultipartUpload(
                            start -> start.bucket(file.bucket()).key(file.key()))
                    .uploadId();
            String tag = s3.uploadPart(
                            part -> part.bucket(file.bucket())
                                    .key(file.key())
                                    .uploadId(id)
                                    .partNumber(1),
                            RequestBody.fromString("part"))
                    .eTag();
            assertThat(s3.listParts(parts ->
                                    parts.bucket(file.bucket()).key(file.key()).uploadId(id))
                            .parts())
                    .hasSize(1);
            s3.completeMultipartUpload(end -> end.bucket(file.bucket())
                    .key(file.key())
                    .uploadId(id)
                    .multipartUpload(parts -> parts.parts(
                            CompletedPart.builder().partNumber(1).eTag(tag).build())));

            assertThat(get(s3, file)).isEqualTo("part");
            s3.deleteObject(delete -> delete.bucket(file.bucket()).key(file.key()));
            assertThat(list(s3, folder.key() + "/")).isEmpty();
        }
    }

    @Test
    void aStoreWithoutARoleIsReachedOnlyWhileAnExternalLocationHasACredential() {
        String name = Api.uniqueName("vault");
        String url = "s3://" + MinioStores.ROLELESS + "/" + name;
        assertInvalid(api.pathCredentials(url + "/files", "READ"), "No role", "external location");

        ok(api.createCredential(name, Minio.ROLE));
        ok(api.classic()
                .body(object("name", name, "url", url, "credential_name", name))
                .post("/external-locations"));
        ok(api.pathCredentials(url + "/files", "READ"));
        try (S3Table table = new S3Table(S3Table.schemaAt(api, url), "t")) {
            table.commit(1);

            ok(api.classic().queryParam("force", true).delete("/credentials/" + name));
            assertInvalid(api.pathCredentials(url + "/files", "READ"), "lost its credential");
            assertInvalid(table.credentials("READ"), "lost its credential");
            assertRefused(table.propose(table.stage(2)), 503, "CommitStateUnknownException");

            ok(api.createCredential(name, Minio.ROLE));
            ok(api.classic().body(object("credential_name", name)).patch("/external-locations/" + name));
            table.commit(2);
        }
    }

    @Test
    void whatCannotBeVendedSaysWhy() {
        assertInvalid(api.pathCredentials("s3://unknown/t", "READ"), "sluice.stores");
        assertInvalid(api.pathCredentials(folder + "/" + "x".repeat(900), "READ"), "too long", "2048");
        assertInvalid(S3Table.schemaAt(api, "s3://unknown/" + folder.key()).stageRequest("t"), "sluice.stores");

        TestSchema schema = api.newSchema();
        for (String store : List.of("gs://bucket/", "abfss://container@account.dfs.core.windows.net/")) {
            TestTable table = schema.table(Api.uniqueName("t"));
            ok(schema.create(TestSchema.externalRequest(table.name()).put("location", store + table.name())));
            assertThat(table.location()).isEqualTo(store + table.name());
            assertRefused(
                    table.credentials("READ"), 501, "NotImplementedException", store.substring(0, store.indexOf(':')));
        }
    }

    private void assertConfined(JsonNode reply, Location own, Location sibling) {
        List<Location> foreign = List.of(sibling.child("secret"), own.parent().child("secret"));
        try (S3Client admin = minio.admin();
                S3Client s3 = minio.client(reply)) {
            put(admin, own.child("mine"));
            assertThat(get(s3, own.child("mine"))).isEqualTo("x");
            assertThat(list(s3, own.key() + "/")).contains(own.child("mine").key());
            for (Location file : foreign) {
                put(admin, file);
                assertDenied(() -> get(s3, file));
                assertDenied(() -> put(s3, file));
                assertDenied(() -> list(s3, file.parent().key() + "/"));
            }
            if (own.fileName().equals("_table")) {
                assertThat(list(s3, own.key())).isEqualTo(list(s3, own.key() + "/"));
            } else {
                assertDenied(() -> list(s3, own.key()));
            }
            assertDenied(() -> list(s3, ""));
            assertDenied(() -> list(s3, null));
        }
    }

    private static String get(S3Client s3, Location file) {
        return s3.getObjectAsBytes(get -> get.bucket(file.bucket()).key(file.key()))
                .asUtf8String();
    }

    private static void put(S3Client s3, Location file) {
        s3.putObject(
                put -> put.bucket(file.bucket())
                        .key(file.key())
                        .overrideConfiguration(options -> options.putHeader("Connection", "close")),
                RequestBody.fromString("x"));
    }

    private static List<String> list(S3Client s3, String prefix) {
        return s3.listObjectsV2(list -> list.bucket(Minio.BUCKET).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    private static void assertDenied(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        S3Exception.class,
                        e -> assertThat(e.awsErrorDetails().errorCode()).isEqualTo("AccessDenied"));
    }
}
