package dev.sluice.retention;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PurgeIT {
    private static final int FILES = 40_000;

    @Test
    void aPurgeThatIsKilledHalfWayIsResumed() throws IOException {
        try (TestDatabase database = TestDatabase.start();
                ServerProcess server = new ServerProcess()
                        .database(database)
                        .env("SLUICE_DROP_RETENTION", "PT0S")
                        .env("SLUICE_TASKS_LEASE", "PT3S")) {
            Api api = Api.at(server.start().url());
            TestSchema schema = api.newSchema();
            ManagedTable kept = schema.managedTable("t10");
            ManagedTable dropped = schema.managedTable("t1");
            Path folder = Path.of(URI.create(dropped.location()));
            List<Path> files = IntStream.range(0, FILES)
                    .mapToObj(number -> folder.resolve("part-" + number))
                    .toList();
            for (Path file : files) {
                Files.createFile(file);
            }

            dropped.delete().then().statusCode(204);
            await().atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> files.subList(0, 100).stream().anyMatch(Files::notExists));
            server.kill();
            assertThat(folder).isNotEmptyDirectory();

            server.start();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> ok(api.sluice().get("/tasks")).get("tasks").isEmpty());
            assertThat(folder.getParent()).doesNotExist();
            assertThat(kept.commit().version()).isEqualTo(1);
        }
    }
}
