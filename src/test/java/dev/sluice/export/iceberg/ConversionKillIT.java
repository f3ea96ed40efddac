package dev.sluice.export.iceberg;

import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.maintenance.Lake;
import dev.sluice.testing.Api;
import dev.sluice.testing.ServerProcess;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ConversionKillIT {
    private static final int FILES = 20_000;

    @Test
    void aLoadIsToldToReturnWhileAFirstConversionRunsAndAKillLosesNothing() throws IOException {
        try (ServerProcess server = new ServerProcess()
                .env("SLUICE_ICEBERG_LONGEST_WAIT", "PT0S")
                .env("SLUICE_TASKS_LEASE", "PT3S")
                .start()) {
            Lake lake = Lake.onDisk(Api.at(server.url()).newSchema());
            BlankFiles blanks = new BlankFiles(lake);
            lake.commit(Stream.generate(() -> blanks.add(UUID.randomUUID() + "-" + UUID.randomUUID()))
                    .limit(FILES)
                    .toArray(JsonNode[]::new));
            AsIceberg iceberg = new AsIceberg(lake.table());
            Path folder = iceberg.folder();

            Response early = iceberg.load();
            assertRefused(early, 503, "ServiceUnavailableException", "being converted");
            assertThat(early.header("Retry-After")).isEqualTo("1");
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> Files.exists(folder));
            server.kill();
            assertThat(folder).isDirectoryNotContaining("glob:**.metadata.json");
            server.start();
            lake.commit(blanks.add("late"));

            await().atMost(Duration.ofMinutes(1)).until(() -> iceberg.load().statusCode() == 200);
            assertThat(AsIceberg.plan(iceberg.current().newScan())).hasSize(FILES + 1);
        }
    }
}
