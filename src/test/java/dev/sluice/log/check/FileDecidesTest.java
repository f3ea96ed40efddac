package dev.sluice.log.check;

import static dev.sluice.log.check.SoundTable.CREATED;
import static dev.sluice.log.check.SoundTable.commitInfo;
import static dev.sluice.log.check.SoundTable.mapped;
import static dev.sluice.log.check.SoundTable.text;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setColumns;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setPartitionColumns;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where a request and its commit file differ, the catalog follows the file. */
@QuarkusTest
class FileDecidesTest {
    private SoundTable sound;

    @BeforeEach
    void stageTable() {
        sound = new SoundTable(Api.local().newSchema());
    }

    @Test
    void aChangeThatTheRequestLeavesOutReachesTheCatalog() {
        String etag = sound.create().table.etag();
        ObjectNode protocol = sound.protocol();
        protocol.withArray("/protocol/writerFeatures").add("changeDataFeed");
        ObjectNode metaData =
                sound.metaDataWithSchema(columns -> columns.withArray("/fields").add(mapped(5, "note", "string")));
        metaData.withObject("/metaData/configuration")
                .put("delta.columnMapping.maxColumnId", "5")
                .remove("team");

        JsonNode metadata = ok(sound.commit(protocol, metaData)).get("metadata");

        assertThat(metadata.at("/columns/fields/3")).isEqualTo(mapped(5, "note", "string"));
        assertThat(metadata.get("etag").asText()).isNotEqualTo(etag);
        assertThat(metadata.get("last-commit-timestamp-ms").asLong()).isEqualTo(CREATED + 1);
        assertThat(sound.table.property("team")).isNull();
        assertThat(sound.table.property("delta.feature.changeDataFeed")).isEqualTo("supported");
    }

    @Test
    void whatTheRequestClaimsGivesWayToTheFile() {
        JsonNode before = sound.create().table.metadata();

        ok(sound.send(
                text(List.of(commitInfo(), sound.metaDataWith("team", "web"))),
                1,
                setColumns(Columns.standard()),
                setPartitionColumns("region"),
                setProperties("team", "claimed", "extra", "claimed")));

        assertThat(sound.table.metadata().get("columns")).isEqualTo(before.get("columns"));
        assertThat(sound.table.metadata().get("partition-columns")).isEqualTo(array("day"));
        assertThat(sound.table.property("team")).isEqualTo("web");
        assertThat(sound.table.property("extra")).isNull();
    }

    @Test
    void anInvalidRequestIsRefusedThoughItsFileIsSound() {
        String file = text(List.of(commitInfo(), sound.create().metaData()));

        assertInvalid(sound.send(file, 1, setPartitionColumns("nowhere")), "nowhere");
        assertInvalid(sound.send(file, 1, removeProperties("io.unitycatalog.tableId")), "tableId");
        assertThat(sound.table.latestVersion()).isZero();
    }

    @Test
    void theRequestCountsWhereTheFileHasNoMetadata() {
        ok(sound.create().send(text(List.of(commitInfo())), 1, setProperties("team", "web")));
        assertThat(sound.table.property("team")).isEqualTo("web");
    }

    @Test
    void whatWasGivenToTheCatalogAloneOutlivesAChangeOfTheLog() {
        ok(sound.create().table.update(setComment("Every order"), setProperties("steward", "finance")));

        ok(sound.commit(sound.metaDataWith("team", "web")));
        assertThat(sound.table.metadata().get("comment").asText()).isEqualTo("Every order");
        assertThat(sound.table.property("steward")).isEqualTo("finance");

        ObjectNode described = sound.metaData();
        described.withObjectProperty("metaData").put("description", "From the log");
        ok(sound.send(text(List.of(LogActions.commitInfo(CREATED + 2, object()), described)), 2));
        assertThat(sound.table.metadata().get("comment").asText()).isEqualTo("From the log");
    }

    @Test
    void versionZeroDecidesACreate() {
        sound.staged.withColumns(Columns.standard()).withProperty("team", "claimed");
        sound.staged.request().put("last-commit-timestamp-ms", 1).remove("partition-columns");

        JsonNode metadata = sound.create().table.metadata();

        assertThat(metadata.at("/columns/fields/1")).isEqualTo(mapped(2, "day", "date"));
        assertThat(metadata.get("partition-columns")).isEqualTo(array("day"));
        assertThat(metadata.get("last-commit-timestamp-ms").asLong()).isEqualTo(CREATED);
        assertThat(sound.table.property("team")).isEqualTo("sales");
    }

    @Test
    void aDeltaV1CreateNeedsTheWholeContractInVersionZero() {
        sound.versionZero.get(2).withObject("/metaData/configuration").remove("delta.checkpointPolicy");
        assertInvalid(sound.create(text(sound.versionZero)), "version 0", "delta.checkpointPolicy");
    }
}
