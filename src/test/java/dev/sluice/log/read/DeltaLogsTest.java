package dev.sluice.log.read;

import static dev.sluice.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.local.LocalDisk;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.SampleTables;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A reading of a managed table's head goes on from the one before it. */
class DeltaLogsTest {
    private final DeltaLogs logs = new DeltaLogs(new ObjectStores(List.of(new LocalDisk())), SampleTables.LIMITS);
    private final TableState table = SampleTables.created(SampleTables.staged("orders"));
    private final LocalLog log = new LocalLog(table.location().toString());

    @BeforeEach
    void writeLog() throws IOException {
        log.write(0, LogActions.legacyProtocol(), colour("red"));
        log.write(1, colour("green"));
        log.write(2, LogActions.add("part", 1));
    }

    @Test
    void readsNoPublishedCommitTwice() throws IOException {
        assertThat(colourAt(1)).isEqualTo("green");
        Files.writeString(log.published(0), "damaged");
        Files.writeString(log.published(1), "damaged");

        assertThat(colourAt(2)).isEqualTo("green");
    }

    @Test
    void anEarlierVersionHasItsOwnMetadata() {
        assertThat(colourAt(2)).isEqualTo("green");

        assertThat(colourAt(0)).isEqualTo("red");
    }

    @Test
    void anUnpublishedCommitThatAFailoverUndidLeavesNoTrace() {
        assertThat(colourAt(2, stage(3, colour("blue")))).isEqualTo("blue");

        assertThat(colourAt(2, stage(3, LogActions.add("other", 1)))).isEqualTo("green");
    }

    @Test
    void aCleanedLogIsReadFromItsCheckpoint() throws IOException {
        assertThat(colourAt(0)).isEqualTo("red");
        Engine engine = DefaultEngine.create(new Configuration());
        Table.forPath(engine, table.location().toString()).checkpoint(engine, 2);
        Files.delete(log.published(0));
        Files.delete(log.published(1));

        assertThat(colourAt(2)).isEqualTo("green");
    }

    private static JsonNode colour(String name) {
        return LogActions.metaData(Columns.standard(), object("colour", name));
    }

    private StagedCommit stage(long version, JsonNode action) {
        JsonNode commit = log.stage(version, 1_000, object(), List.of(action));
        return new StagedCommit(
                version,
                1_000,
                commit.get("file-name").asText(),
                commit.get("file-size").asLong(),
                1_000);
    }

    private String colourAt(long published, StagedCommit... unpublished) {
        LogPoint latest = new LogPoint(published + unpublished.length, 1_000);
        LogState log = new LogState(
                latest, List.of(unpublished), latest, null, null, table.log().exports());
        return logs.head(SampleTables.withLog(table, log, table.revision()))
                .properties()
                .get("colour");
    }
}
