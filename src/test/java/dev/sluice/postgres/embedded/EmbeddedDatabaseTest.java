package dev.sluice.postgres.embedded;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedDatabaseTest {
    private static Path folder;

    @BeforeAll
    static void createOverTheRemainsOfAnInterruptedFirstStart(@TempDir Path parent) throws IOException {
        folder = parent.resolve("it's a folder");
        Files.writeString(Files.createDirectories(folder.resolve("data.draft")).resolve("PG_VERSION"), "17");
        EmbeddedDatabase.start(folder).close();
    }

    @Test
    void waitsForTheDisk() throws Exception {
        try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
            for (String setting : List.of("fsync", "synchronous_commit", "full_page_writes", "data_checksums")) {
                assertThat(query(database, "SHOW " + setting)).as(setting).isEqualTo("on");
            }
        }
    }

    @Test
    void isClosedToOtherUsers() throws Exception {
        try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
            assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(query(database, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(query(database, "SHOW unix_socket_directories")).isEmpty();
            assertThat(query(database, "SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThatThrownBy(() -> DriverManager.getConnection(database.jdbcUrl(), EmbeddedDatabase.USERNAME, "no"))
                    .hasMessageContaining("password authentication failed");
        }
    }

    @Test
    void recoversWhatWasCommittedBeforeItsProcessesWereKilled() throws Exception {
        try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
            query(database, "CREATE TABLE kept AS SELECT 'committed' AS word");
            String leftBehind = Files.readString(pidFile(folder));
            ProcessHandle postmaster = DatabaseControl.postmaster(folder.resolve("data"));
            List<ProcessHandle> processes =
                    Stream.concat(Stream.of(postmaster), postmaster.children()).toList();
            processes.forEach(ProcessHandle::destroyForcibly);
            await().until(() -> processes.stream()
                    .allMatch(process -> process.info().command().isEmpty()));
            database.close();
            Files.writeString(pidFile(folder), leftBehind);
        }

        try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
            assertThat(query(database, "SELECT word FROM kept")).isEqualTo("committed");
            assertThat(folder.resolve("postgres.log")).content().contains("automatic recovery");
        }
    }

    @Test
    void leavesAloneTheServerThatACopiedPidFileNames(@TempDir Path otherFolder) throws Exception {
        try (EmbeddedDatabase other = EmbeddedDatabase.startDisposable(otherFolder, folder)) {
            Files.copy(pidFile(otherFolder), pidFile(folder));

            try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
                assertThat(query(database, "SELECT 1")).isEqualTo("1");
            }
            assertThat(query(other, "SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void startsDespiteAPidFileThatAPowerCutLeftEmpty() throws Exception {
        Files.createFile(pidFile(folder));

        try (EmbeddedDatabase database = EmbeddedDatabase.start(folder)) {
            assertThat(query(database, "SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void saysWhyPostgresDidNotStart() throws IOException {
        Path settings = folder.resolve("data/postgresql.auto.conf");
        String before = Files.readString(settings);
        Files.writeString(settings, "work_mem = plenty\n", APPEND);
        try {
            assertThatThrownBy(() -> EmbeddedDatabase.start(folder))
                    .hasMessageContainingAll("did not start", "contains errors", "postgres.log");
        } finally {
            Files.writeString(settings, before);
        }
    }

    private static Path pidFile(Path folder) {
        return folder.resolve("data/postmaster.pid");
    }

    private static String query(EmbeddedDatabase database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        database.jdbcUrl(), EmbeddedDatabase.USERNAME, database.password());
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return null;
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : null;
        }
    }
}
