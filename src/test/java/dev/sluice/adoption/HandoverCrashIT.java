package dev.sluice.adoption;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoverCrashIT {
    /** Keeps the database from storing a table's new type, so that the kill falls between the log and the database. */
    private static final String HOLD_BACK = """
            create function hold_back() returns trigger language plpgsql as $$
            begin
                perform pg_sleep(1);
                raise connection_failure;
            end $$;
            create trigger hold_back before update on tables
                for each row when (old.type <> new.type) execute function hold_back()""";

    @Test
    void aServerThatIsKilledBetweenTheLogAndTheDatabaseIsMadeUpFor(@TempDir Path lake) throws IOException {
        try (TestDatabase database = TestDatabase.start();
                ServerProcess server = new ServerProcess().database(database).env("SLUICE_TASKS_LEASE", "PT3S")) {
            Api api = Api.at(server.start().url());
            TestSchema schema = api.newSchema();
            PathTable adopted = PathTable.external(schema, lake.toRealPath().resolve("adopted"));
            PathTable taken = PathTable.foreign(schema, lake.toRealPath().resolve("taken"));
            PathTable released = PathTable.of(schema.managedTable("released"));
            released.commit();
            Jdbc.execute(database.dataSource(), HOLD_BACK);

            ExecutorService callers = Executors.newCachedThreadPool();
            List<Future<Response>> unused = List.of(
                    callers.submit(() -> adopted.adopt()),
                    callers.submit(() -> taken.takeOver()),
                    callers.submit(() -> released.release()));
            callers.shutdown();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> Stream.of(
                                    adopted.log().published(1),
                                    taken.log().published(1),
                                    released.log().published(2))
                            .allMatch(Files::exists));
            server.kill();
            Jdbc.execute(database.dataSource(), "drop trigger hold_back on tables");
            assertThat(Jdbc.column(database.dataSource(), "select type from tables order by name"))
                    .containsExactly("MANAGED", "EXTERNAL", "EXTERNAL");

            server.start();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> ok(api.sluice().queryParam("kind", "handover").get("/tasks"))
                            .get("tasks")
                            .isEmpty());
            assertThat(adopted.commit().get("version").asLong()).isEqualTo(2);
            assertThat(taken.commit().get("version").asLong()).isEqualTo(2);
            assertThat(released.type()).isEqualTo("EXTERNAL");
            assertThat(ok(api.sluice().post(released.table().path() + "/refresh"))
                            .get("version")
                            .asLong())
                    .isEqualTo(2);
        }
    }
}
