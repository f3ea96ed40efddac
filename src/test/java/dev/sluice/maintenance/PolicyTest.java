package dev.sluice.maintenance;

import static dev.sluice.maintenance.DataFiles.inRegion;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.Json;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.Minio;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@TestProfile(PolicyTest.Eager.class)
class PolicyTest {
    private static final String POLICY = "sluice.maintenance";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    public static class Eager implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of("sluice.maintenance.quiet-period", "PT2S", "sluice.maintenance.poll-interval", "PT0.2S");
        }
    }

    private final Api api = Api.local();

    @Inject
    ObjectStores stores;

    @Inject
    DataSource database;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("full")
    void aStreamOfAThousandCommitsNeverFailsAndEndsAsAHandfulOfFiles(boolean onS3) {
        if (onS3) {
            Minio.shared();
        }
        TestSchema schema =
                onS3 ? S3Table.schemaAt(api, "s3://" + Minio.BUCKET + "/" + UUID.randomUUID()) : api.newSchema();
        ok(set("catalogs/" + schema.catalog(), "auto"));
        Lake lake = new Lake(schema, stores, staged -> {}).ago(Duration.ZERO);
        DataFiles files = new DataFiles(lake);

        for (int batch = 0; batch < 1000; batch++) {
            List<JsonNode> actions =
                    List.of(files.ids(batch), object("txn", object("appId", "stream", "version", batch)));
            lake.commit(object("isBlindAppend", true), version -> actions);
        }
        long duringTheStream = runsOf(lake, "compact").stream()
                .filter(run -> run.has("version"))
                .count();
        JsonNode health = awaitNothingDue(lake);

        assertThat(duringTheStream).isPositive();
        assertThat(health.get("files").asInt()).isBetween(1, 4);
        assertThat(health.get("versions-since-checkpoint").asInt()).isLessThanOrEqualTo(20);
        assertThat(files.storedIds())
                .isEqualTo(LongStream.range(0, 1000).boxed().toList());
        assertThat(ok(lake.runs().list()).get("runs"))
                .allMatch(run -> run.get("state").asText().equals("SUCCEEDED")
                        && run.get("automatic").asBoolean());
    }

    @Test
    void theNearestSettingWinsAndWithoutAnyItIsOff() {
        TestSchema schema = api.newSchema();
        Lake inherits = untidy(schema, staged -> {});
        Lake optedOut = untidy(schema, staged -> staged.withProperty(POLICY, "off"));
        Lake optedIn = untidy(schema, staged -> staged.withProperty(POLICY, "auto"));
        assertThat(awaitNothingDue(optedIn).get("files").asInt()).isOne();
        assertThat(policyOf(inherits)).isEqualTo("off");

        ok(set("schemas/" + schema.fullName(), "off"));
        ok(set("catalogs/" + schema.catalog(), "auto"));
        assertThat(policyOf(inherits)).isEqualTo("off");
        assertThat(ok(inherits.runs().list()).get("runs")).isEmpty();

        ok(set("schemas/" + schema.fullName(), "auto"));
        assertThat(awaitNothingDue(inherits).get("files").asInt()).isOne();
        awaitChecked(optedOut);
        assertThat(policyOf(optedOut)).isEqualTo("off");
        assertThat(ok(optedOut.runs().list()).get("runs")).isEmpty();
    }

    @Test
    void itKeepsSevenDaysWhateverTheTableSays() {
        Lake lake = Lake.onDisk(
                api.newSchema(),
                staged -> staged.withProperty("delta.deletedFileRetentionDuration", "interval 1 hour")
                        .withProperty("delta.logRetentionDuration", "interval 1 hour"));
        ObjectNode old = lake.file("old.parquet");
        ObjectNode recent = lake.file("recent.parquet");
        lake.commit(old, recent);
        lake.daysAgo(8).commit(lake.remove(old));
        lake.runs().run("checkpoint");
        lake.daysAgo(6).commit(lake.remove(recent));
        lake.runs().run("checkpoint");

        ok(set("catalogs/" + lake.table().schema().catalog(), "auto"));
        JsonNode health = awaitNothingDue(lake);

        assertThat(lake.dataFiles()).containsExactly("recent.parquet");
        assertThat(lake.logFiles()).contains("2.json", "2.checkpoint.parquet").doesNotContain("1.json");
        assertThat(health.get("next"))
                .map(step -> step.get("operation").asText())
                .containsExactly("vacuum", "clean-log");
        assertThat(health.at("/next/0/due-time").asLong() - System.currentTimeMillis())
                .as("when the last commit has left the retention")
                .isBetween(Duration.ofHours(24).toMillis(), Duration.ofHours(25).toMillis());
    }

    @Test
    void itLeavesAPartitionThatIsInUseAndTidiesTheOthers() {
        Lake lake = Lake.onDisk(
                api.newSchema(),
                staged -> staged.request().putArray("partition-columns").add("region"));
        DataFiles files = new DataFiles(lake);
        long[] ids = LongStream.range(0, 20).toArray();
        lake.commit(
                inRegion("thinned", files.deleting(files.ids(ids), 0, 1)),
                inRegion("scratched", files.deleting(files.ids(ids), 0)));
        IntStream.range(0, 5)
                .forEach(id -> lake.commit(inRegion("idle", files.ids(id)), inRegion("busy", files.ids(id))));
        // This writer stays within the quiet period for the whole test.
        lake.ago(Duration.ofMinutes(-9)).commit(inRegion("busy", files.deleting(files.ids(ids), 0, 1, 2)));

        ok(set("catalogs/" + lake.table().schema().catalog(), "auto"));
        JsonNode health = awaitNothingDue(lake);

        assertThat(lake.liveFiles(health.get("version").asLong()))
                .map(add -> add.at("/partitionValues/region").asText()
                        + add.at("/deletionVector/cardinality").asText())
                .containsExactlyInAnyOrder(
                        "thinned", "scratched1", "idle", "busy", "busy", "busy", "busy", "busy", "busy3");
        assertThat(health.get("next"))
                .map(step -> step.get("operation").asText())
                .startsWith("apply-deletes", "compact");
    }

    @Test
    void aTimestampInTheFutureDoesNotStallIt() {
        Lake lake = Lake.onDisk(api.newSchema());
        DataFiles files = new DataFiles(lake);
        ObjectNode expired = lake.file("expired.parquet");
        ObjectNode retained = lake.file("retained.parquet");
        lake.stampedAhead(Duration.ofDays(400)).commit(expired, retained);
        lake.daysAgo(40).commit(lake.remove(expired));
        lake.runs().run("checkpoint");
        lake.daysAgo(6).commit(lake.remove(retained));
        lake.ago(Duration.ZERO)
                .commit(LongStream.range(0, 5).mapToObj(files::ids).toArray(JsonNode[]::new));

        ok(set("catalogs/" + lake.table().schema().catalog(), "auto"));

        assertThat(awaitNothingDue(lake).get("files").asInt()).isOne();
        assertThat(lake.dataFiles()).contains("retained.parquet").doesNotContain("expired.parquet");
        assertThat(lake.logFiles()).contains("2.json").doesNotContain("1.json");
    }

    @Test
    @Tag("full")
    void anIdleTableIsNotLookedAtAgainEvenIfItsFilesCannotBeMerged() {
        Lake lake = Lake.onDisk(api.newSchema(), staged -> {});
        IntStream.range(0, 5).forEach(number -> lake.commit(lake.file(number + ".parquet")));
        ok(set("catalogs/" + lake.table().schema().catalog(), "auto"));
        assertThat(awaitNothingDue(lake).get("next")).isEmpty();
        await().atMost(PATIENCE).until(() -> check(lake, "next_at is null"), List.of("t")::equals);
        List<String> checkedAt = check(lake, "checked_at");

        awaitChecked(Lake.onDisk(lake.table().schema()));

        assertThat(check(lake, "checked_at")).isEqualTo(checkedAt);
        assertThat(runsOf(lake, "compact"))
                .singleElement()
                .matches(run -> run.get("files-skipped").asInt() == 5);
        await().atMost(PATIENCE).until(() -> Metrics.of(api.url()).sum("sluice_health_small_files") >= 5);
    }

    private Lake untidy(TestSchema schema, Consumer<StagedTable> definition) {
        Lake lake = Lake.onDisk(schema, definition);
        lake.commit(LongStream.range(0, 5).mapToObj(new DataFiles(lake)::ids).toArray(JsonNode[]::new));
        return lake;
    }

    private Response set(String namespace, String policy) {
        return api.classic().body(object("properties", object(POLICY, policy))).patch("/" + namespace);
    }

    private static String policyOf(Lake lake) {
        return ok(lake.runs().health()).get("policy").asText();
    }

    private static List<JsonNode> runsOf(Lake lake, String operation) {
        return ok(lake.runs().list())
                .get("runs")
                .valueStream()
                .filter(run -> run.get("operation").asText().equals(operation))
                .toList();
    }

    /** The table's health, once no run is unfinished and the policy has nothing to do in the next minutes. */
    private static JsonNode awaitNothingDue(Lake lake) {
        long soon = System.currentTimeMillis() + Duration.ofMinutes(5).toMillis();
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .pollInSameThread()
                .until(
                        () -> Json.parse(lake.runs().health().asString()),
                        health -> health.has("next")
                                && health.get("next")
                                        .valueStream()
                                        .allMatch(step -> step.get("due-time").asLong() > soon)
                                && ok(lake.runs().list())
                                        .get("runs")
                                        .valueStream()
                                        .allMatch(run -> run.has("finished-time")));
    }

    private void awaitChecked(Lake lake) {
        await().atMost(PATIENCE).until(() -> !check(lake, "checked_at").isEmpty());
    }

    private List<String> check(Lake lake, String value) {
        return Jdbc.column(
                database,
                "select " + value + " from maintenance_checks where table_id = '"
                        + lake.table().id() + "'");
    }
}
