package dev.sluice.log.check;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.TestSchema;
import io.delta.kernel.Operation;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.commit.CatalogCommitter;
import io.delta.kernel.commit.CommitMetadata;
import io.delta.kernel.commit.CommitResponse;
import io.delta.kernel.commit.PublishMetadata;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.files.ParsedLogData;
import io.delta.kernel.internal.files.ParsedPublishedDeltaData;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever the server ratifies, Delta Kernel can read and can commit on top of. {@code -Dmutants.count} and
 * {@code -Dmutants.seed} make other runs.
 */
@QuarkusTest
class MutatedCommitsTest {
    private static final int MUTANTS = Integer.getInteger("mutants.count", 150);
    private static final long SEED = Long.getLong("mutants.seed", 1);

    private final Engine engine = DefaultEngine.create(new Configuration());

    @ParameterizedTest(name = "version {0}")
    @ValueSource(ints = {0, 1})
    void whatIsRatifiedKernelCanReadAndBuildOn(int version) {
        TestSchema schema = Api.local().newSchema();
        Mutations mutations = new Mutations(new Random(SEED + version));
        Map<Integer, Integer> statuses = new TreeMap<>();
        SoftAssertions softly = new SoftAssertions();
        SoundTable sound = null;
        for (int mutant = 0; mutant < MUTANTS; mutant++) {
            if (sound == null) {
                sound = version == 0 ? new SoundTable(schema) : new SoundTable(schema).create();
            }
            String file = mutations.spoil(version == 0 ? sound.versionZero : sound.versionOne());
            Response reply = version == 0 ? sound.create(file) : sound.send(file, 1);

            statuses.merge(reply.statusCode(), 1, Integer::sum);
            assertThat(reply.statusCode()).as("%s%n%s", file, reply.asString()).isIn(200, 400);
            if (reply.statusCode() == 200) {
                SoundTable ratified = sound;
                softly.assertThatCode(() -> readAndCommit(ratified, ok(reply)))
                        .as(file)
                        .doesNotThrowAnyException();
                sound = null;
            }
        }
        softly.assertAll();
        assertThat(statuses).as("mutants by status").containsOnlyKeys(200, 400);
        assertThat(statuses.values()).allMatch(count -> count >= MUTANTS / 10);
    }

    private void readAndCommit(SoundTable sound, JsonNode loaded) throws IOException {
        long version = loaded.get("latest-table-version").asLong();
        List<ParsedLogData> unpublished = loaded.get("commits")
                .valueStream()
                .map(commit -> ParsedLogData.forFileStatus(FileStatus.of(
                        "file:" + sound.log().staged(commit.get("file-name").asText()),
                        commit.get("file-size").asLong(),
                        commit.get("timestamp").asLong())))
                .toList();
        try {
            Snapshot snapshot = TableManager.loadSnapshot(sound.staged.location())
                    .withLogData(unpublished)
                    .withMaxCatalogVersion(version)
                    .withCommitter(new ThroughServer(sound))
                    .build(engine);
            read((SnapshotImpl) snapshot);
            snapshot.buildUpdateTableTransaction("test", Operation.WRITE)
                    .withTransactionId("stream", Long.MAX_VALUE)
                    .withTablePropertiesAdded(Map.of("built-on", "yes"))
                    .build(engine)
                    .commit(engine, CloseableIterable.emptyIterable());
        } catch (UnsupportedTableFeatureException outsideKernelsFeatures) {
            return;
        }
        assertThat(sound.table.latestVersion()).isEqualTo(version + 1);
        assertThat(sound.table.property("built-on")).isEqualTo("yes");
    }

    /** All that a reader takes from the log. The data files do not exist. */
    private void read(SnapshotImpl snapshot) throws IOException {
        snapshot.getTimestamp(engine);
        snapshot.getActiveDomainMetadataMap();
        scan(snapshot.getScanBuilder().build());
        filterBy(snapshot, snapshot.getSchema(), List.of());
    }

    /** A filter makes Kernel decode a column's partition values or statistics. */
    private void filterBy(Snapshot snapshot, StructType struct, List<String> parents) throws IOException {
        for (StructField field : struct.fields()) {
            List<String> path =
                    Stream.concat(parents.stream(), Stream.of(field.getName())).toList();
            Column column = new Column(path.toArray(String[]::new));
            DataType type = field.getDataType();
            if (type instanceof StructType nested) {
                filterBy(snapshot, nested, path);
                continue;
            }
            Predicate filter = type instanceof LongType || type instanceof StringType
                    ? new Predicate("=", column, PartitionUtils.literalForPartitionValue(type, "5"))
                    : new Predicate("IS_NOT_NULL", column);
            scan(snapshot.getScanBuilder().withFilter(filter).build());
        }
    }

    private void scan(Scan scan) throws IOException {
        scan.getScanState(engine);
        try (var batches = scan.getScanFiles(engine)) {
            batches.forEachRemaining(batch -> batch.getRows().forEachRemaining(file -> {
                InternalScanFileUtils.getAddFileStatus(file);
                InternalScanFileUtils.getPartitionValues(file);
                InternalScanFileUtils.getDeletionVectorDescriptorFromRow(file);
            }));
        }
    }

    private record ThroughServer(SoundTable sound) implements CatalogCommitter {
        @Override
        public CommitResponse commit(Engine engine, CloseableIterator<Row> actions, CommitMetadata commit) {
            String text = String.join("\n", actions.map(JsonUtils::rowToJson).toInMemoryList());
            ok(sound.send(text, commit.getVersion()));
            return new CommitResponse(ParsedPublishedDeltaData.forFileStatus(
                    FileStatus.of(commit.getPublishedDeltaFilePath(), text.length(), 1)));
        }

        @Override
        public void publish(Engine engine, PublishMetadata commits) {
            throw new UnsupportedOperationException("The server publishes");
        }
    }
}
