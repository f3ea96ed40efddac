package dev.sluice.deploy;

import static dev.sluice.testing.Authenticated.ADMIN_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.Minio;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without a container engine: Compose reads the file, and the server gets its settings, with the hosts on loopback. */
class ComposeIT {
    @Test
    void itsSettingsPutTablesInMinio(@TempDir Path folder) throws IOException {
        Tool compose = Tool.named("docker-compose");
        Minio minio = Minio.shared();
        try (TestDatabase database = TestDatabase.start();
                ServerProcess server = new ServerProcess()) {
            Path secrets = Files.write(
                    folder.resolve("secrets"),
                    List.of(
                            "POSTGRES_PASSWORD=" + database.password(),
                            "MINIO_PASSWORD=" + Minio.SECRET_KEY,
                            "ADMIN_TOKEN=" + ADMIN_TOKEN));
            JsonNode project = Json.parse(compose.run(
                            List.of("--file=deploy/compose.yaml", "--env-file=" + secrets, "config", "--format=json"))
                    .ok());
            project.at("/services/sluice/environment")
                    .properties()
                    .forEach(variable -> server.env(
                            variable.getKey(),
                            variable.getValue()
                                    .asText()
                                    .replace("http://minio:9000", minio.endpoint())
                                    .replace("jdbc:postgresql://postgres:5432/sluice", database.jdbcUrl())));
            server.env("SLUICE_STORES_MINIO_ACCESS_KEY_ID", Minio.ACCESS_KEY).start();

            StagedTable table = Api.at(server.url()).as(ADMIN_TOKEN).newSchema().stage("orders");

            assertThat(table.location()).startsWith("s3://lake/managed/tables/");
            assertThat(table.reply().findValue("s3.session-token").asText()).isNotEmpty();
            assertThat(server.output().lines().filter(line -> line.contains("WARN")))
                    .as("The only warning is about the test's own database")
                    .singleElement()
                    .asString()
                    .contains("fsync off");
        }
    }
}
