package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class ExportKillIT {
    private static final int FILES = 30_000;

    @Test
    void aServerKilledDuringAFirstExportFinishesItAsIfNothingHadHappened(@TempDir Path root) throws IOException {
        try (ServerProcess server = new ServerProcess()
                .env("SLUICE_EXPORTS_ROOTS", root.toString())
                .env("SLUICE_TASKS_LEASE", "PT3S")
                .jvmOptions("-Xmx512m")
                .start()) {
            ManagedTable table = Changes.partitioned(Api.at(server.url()).newSchema(), "t");
            Changes.addMany(table, FILES, 100);
            TestExport calm = TestExport.create(table, "calm", "format", "delta", "location", root + "/calm")
                    .current();
            TestExport killed = TestExport.create(table, "killed", "format", "delta", "location", root + "/killed");
            commit(table, add("late", "region", "a"));

            JsonNode midway =
                    killed.awaitStatus(status -> status.path("files-done").asLong() > 0);
            server.kill();
            assertThat(midway.get("state").asText()).isEqualTo("STARTING");
            assertThat(root.resolve("killed/_delta_log/_last_checkpoint")).doesNotExist();
            server.start();

            assertThat(textFiles(killed.current())).isEqualTo(textFiles(calm.current()));
            assertThat(Changes.livePaths(killed.location()))
                    .hasSize(FILES + 1)
                    .isEqualTo(Changes.livePaths(calm.location()));
        }
    }

    /** Two exports differ in their ids, which a checkpoint holds compressed. */
    private static Map<String, String> textFiles(TestExport export) throws IOException {
        String id = export.actions(FILES / 10_000, "metaData").get(0).get("id").asText();
        Map<String, String> files = Changes.contents(export.folder());
        files.replaceAll((name, content) -> name.endsWith(".parquet") ? "" : content.replace(id, ""));
        return files;
    }
}
