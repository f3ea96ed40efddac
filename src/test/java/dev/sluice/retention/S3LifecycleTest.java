package dev.sluice.retention;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.testing.Api;
import dev.sluice.testing.Minio;
import dev.sluice.testing.MinioStores;
import dev.sluice.testing.Race;
import dev.sluice.testing.Relay;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.SqlStatements;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Verifying, publishing and purging a table on MinIO. */
@QuarkusTest
class S3LifecycleTest {
    private final Api api = Api.local();
    private Minio minio;
    private S3Table table;

    @Inject
    Gate gate;

    @Inject
    LogPublisher publisher;

    @Inject
    Retention retention;

    @BeforeEach
    void createTable() {
        minio = Minio.shared();
        table = new S3Table(S3Table.schemaAt(api, minio.newFolder()), "t");
    }

    @AfterEach
    void closeWriter() {
        if (table != null) {
            table.close();
        }
    }

    @Test
    @Tag("full")
    void aWriterThatNeverPublishesMakesAThousandCommits() {
        List<S3Table.Staged> commits =
                LongStream.rangeClosed(1, 1_000).mapToObj(table::commit).toList();

        table.awaitPublished();
        assertThat(table.latestVersion()).isEqualTo(1_000);
        commits.forEach(commit -> assertThat(table.published(commit.version())).isEqualTo(commit.content()));
    }

    @Test
    void serverAndWriterMayPublishOneVersionAtOnce() {
        for (long version = 1; version <= 20; version++) {
            S3Table.Staged commit = table.commit(version);
            TableState state = gate.admitSystem(
                            new DeltaAction.ReadTable(Target.TableId.active(UUID.fromString(table.id()))))
                    .orElseThrow()
                    .table();
            Race.run(4, runner -> {
                if (runner % 2 == 0) {
                    table.publish(commit);
                } else {
                    publisher.publish(state, published -> {});
                }
                return runner;
            });
            assertThat(table.published(version)).isEqualTo(commit.content());
        }
        table.awaitPublished();
    }

    @Test
    void aDataCommitIsStillTwoStatements() {
        assertThat(SqlStatements.during(() -> table.commit(1))).isEqualTo(2);
    }

    @Test
    void aMissingOrCutStagedFileIsRefused() {
        S3Table.Staged cut = table.stage(1);
        table.put(
                "_delta_log/_staged_commits/" + cut.commit().get("file-name").asText(),
                cut.content().substring(0, 20));
        assertInvalid(table.propose(cut), "size");

        cut.commit().put("file-name", "%020d.%s.json".formatted(1, UUID.randomUUID()));
        assertInvalid(table.propose(cut), "does not exist");
        table.commit(1);
    }

    @Test
    void aStoreThatIsDownIsRetryableAndTheResendSucceeds() throws IOException {
        TestSchema schema = S3Table.schemaAt(api, "s3://" + MinioStores.RELAYED + "/" + Api.uniqueName("root"));
        Relay beforeOutage = MinioStores.relay();
        try (beforeOutage;
                S3Table relayed = new S3Table(schema, "t")) {
            S3Table.Staged commit = relayed.stage(1);
            beforeOutage.close();

            assertRefused(relayed.propose(commit), 503, "CommitStateUnknownException");
            assertRefused(relayed.credentials("READ"), 503, "InternalServerErrorException", "unreachable");
            assertRefused(schema.stageRequest("other"), 503, "InternalServerErrorException", "unreachable");
            assertThat(relayed.latestVersion()).isZero();

            try (Relay unused = MinioStores.relay()) {
                ok(relayed.propose(commit));
                ok(relayed.credentials("READ"));
                relayed.awaitPublished();
            }
        }
    }

    @Test
    void aPurgePagesPastAThousandObjectsAndSparesAFolderWhoseNameStartsTheSame() {
        Location folder = Location.parse(table.location()).parent();
        String neighbour = folder.key() + "0/_table/kept";
        IntStream.range(0, 1_100).parallel().forEach(file -> table.put("part-" + file, "rows"));
        try (S3Client s3 = minio.admin()) {
            s3.putObject(put -> put.bucket(folder.bucket()).key(neighbour), RequestBody.fromString("rows"));

            table.delete().then().statusCode(204);
            retention.beginPurges(Long.MAX_VALUE, 0, Purging.PURGE, Integer.MAX_VALUE);

            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(s3.listObjectsV2(list -> list.bucket(folder.bucket())
                                            .prefix(folder.key())
                                            .maxKeys(2))
                                    .contents())
                            .map(S3Object::key)
                            .containsExactly(neighbour));
        }
    }
}
