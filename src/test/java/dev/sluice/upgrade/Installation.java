package dev.sluice.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

/** A database, a folder of files and a server on both, which can be saved in a release's folder and restored from it. */
final class Installation implements AutoCloseable {
    static final Path RELEASES = Path.of("src/test/upgrade");

    /** Stands for the folder of files in all that is saved, since the catalog records absolute locations. */
    private static final String FILES = "/@FILES@";

    private static final String ADMIN_TOKEN = "the-administrators-token-of-every-release";
    private static final String FOREVER = "P36500D";

    final TestDatabase database = TestDatabase.start();
    final Path files = database.storageRoot().resolveSibling("files");
    final ServerProcess server = new ServerProcess()
            .database(database)
            .env("SLUICE_STORAGE_ROOT", "file://" + files.resolve("warehouse"))
            .env("SLUICE_EXPORTS_ROOTS", "file://" + files.resolve("exports"))
            .env("SLUICE_AUTH_ENABLED", "true")
            .env("SLUICE_AUTH_ADMIN_TOKEN", ADMIN_TOKEN)
            .env("SLUICE_DROP_RETENTION", FOREVER)
            .env("SLUICE_STAGING_RETENTION", FOREVER)
            .env("SLUICE_COMMITS_RECORD_RETENTION", FOREVER)
            .env("SLUICE_HOOKS_RUN_RETENTION", FOREVER);
    final Api admin = Api.at(server.url()).as(ADMIN_TOKEN);

    void save(Path release, JsonNode notes) throws IOException {
        ProcessBuilder pgDump = new ProcessBuilder(
                System.getenv().getOrDefault("PG_DUMP", "pg_dump"),
                "--inserts",
                "--no-owner",
                "--no-privileges",
                "--username=" + database.username(),
                database.jdbcUrl().substring("jdbc:".length()));
        pgDump.environment().put("PGPASSWORD", database.password());
        Process process = pgDump.start();
        String dump = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as(new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                .isZero();

        copy(files, release.resolve("files"), files.toString(), FILES);
        // Those two commands are for psql alone.
        Files.writeString(
                release.resolve("database.sql"),
                dump.replaceAll("(?m)^\\\\(un)?restrict .*\n", "").replace(files.toString(), FILES));
        Files.writeString(
                release.resolve("notes.json"), notes.toPrettyString().replace(files.toString(), FILES) + "\n");
    }

    /** Returns the notes. */
    JsonNode restore(Path release) throws IOException, SQLException {
        copy(release.resolve("files"), files, FILES, files.toString());
        execute(Files.readString(release.resolve("database.sql")).replace(FILES, files.toString()));
        return Json.parse(Files.readString(release.resolve("notes.json")).replace(FILES, files.toString()));
    }

    void execute(String script) throws SQLException {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(script);
        }
    }

    @Override
    public void close() {
        try (database) {
            server.close();
        }
    }

    private static void copy(Path from, Path to, String before, String after) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                boolean binary = file.toString().endsWith(".parquet");
                Files.writeString(copy, binary ? bytes : bytes.replace(before, after), StandardCharsets.ISO_8859_1);
            }
        }
    }
}
