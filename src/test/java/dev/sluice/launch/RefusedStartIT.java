package dev.sluice.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever an operator can put right ends the start with one plain line and exit code 1. */
@Tag("full")
class RefusedStartIT {
    private static final String URL = "QUARKUS_DATASOURCE_JDBC_URL";

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.start();

    @AutoClose
    private final ServerProcess server = new ServerProcess();

    @Test
    void takenPort() throws IOException {
        try (ServerSocket taken = new ServerSocket(server.port(), 1, InetAddress.getLoopbackAddress())) {
            assertRefusal(server).contains("Port " + taken.getLocalPort(), "in use", "QUARKUS_HTTP_PORT");
        }
        assertThat(server.dataDir()).doesNotExist();
    }

    @Test
    void dataFolderThatIsAFile() throws IOException {
        Files.createFile(server.dataDir());

        assertRefusal(server).contains(server.dataDir().toString(), "SLUICE_DATA_DIR");
    }

    @Test
    void unreachableDatabase() {
        String address = "jdbc:postgresql://127.0.0.1:" + ServerProcess.freePort() + "/sluice";

        assertRefusal(server.env(URL, address + "?password=s3cret")).contains(address, "cannot be reached", URL);
    }

    @Test
    void wrongPassword() {
        assertRefusal(server.database(DATABASE).env("QUARKUS_DATASOURCE_PASSWORD", "s3cret"))
                .contains("refused the login", "QUARKUS_DATASOURCE_PASSWORD");
    }

    @Test
    void missingDatabase() {
        assertRefusal(server.database(DATABASE).env(URL, DATABASE.jdbcUrl() + "_absent"))
                .contains("There is no database", "postgres_absent");
    }

    @Test
    void databaseUserWhoMayNotCreateTables() throws SQLException {
        try (Connection connection = DATABASE.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE USER reader PASSWORD 's3cret'");
        }
        server.database(DATABASE)
                .env("QUARKUS_DATASOURCE_USERNAME", "reader")
                .env("QUARKUS_DATASOURCE_PASSWORD", "s3cret");

        assertRefusal(server).contains("permission denied for schema public", "may create tables");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            QUARKUS_HTTP_PORT           | eighty                                       | from 0 to 65535
            QUARKUS_HTTP_PORT           | 65536                                        | from 0 to 65535
            SLUICE_DATA_DIR             | ''                                           | is empty
            SLUICE_DATA_DIR             | ~/sluice                                     | give the full path
            SLUICE_DATA_DIR             | a`b                                          | to a path without
            QUARKUS_DATASOURCE_JDBC_URL | postgres://admin:s3cret@127.0.0.1/db         | must have the form
            QUARKUS_DATASOURCE_JDBC_URL | jdbc:postgresql://admin:s3cret@127.0.0.1/db  | must have the form
            QUARKUS_DATASOURCE_JDBC_URL | jdbc:postgresql://127.0.0.1?password=s3cret  | must have the form
            """)
    void badSetting(String name, String value, String advice) {
        assertRefusal(server.env(name, value)).contains(name, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            .env                          | SLUICE_AUTH_ENABLED="true"                | SLUICE_AUTH_ENABLED
            .env                          | SLUICE_COMMITS_VERIFY=true # keep this on | SLUICE_COMMITS_VERIFY
            .env                          | QUARKUS_LOG_CONSOLE_JSON_ENABLED='true'   | QUARKUS_LOG_CONSOLE_JSON_ENABLED
            .env                          | export SLUICE_DROP_RETENTION=P30D         | SLUICE_DROP_RETENTION
            .env                          | export QUARKUS_DATASOURCE_JDBC_URL=s3cret | QUARKUS_DATASOURCE_JDBC_URL
            .env                          | SLUICE_STORES_LAKE_URL=hdfs://lake        | sluice.stores.lake.url
            config/application.properties | \uFEFFsluice.auth.enabled=true           | sluice.auth.enabled
            config/application.properties | `sluice.storage-root=/lake `              | sluice.storage-root
            """)
    void misreadSettingsFile(String file, String line, String name) throws IOException {
        // Its default is another setting's value, so a bad one would be reported twice.
        server.env("SLUICE_LOG_READING_ENABLED", "true");

        assertRefusal(server.file(file, line + "\n")).contains(name);
    }

    @ParameterizedTest
    @CsvSource({
        "SLUICE_OVERLOAD_RUNNING_REQUESTS, 0, SLUICE_OVERLOAD_RUNNING_REQUESTS must be at least 1",
        "SLUICE_HOOKS_LUA_WORKERS, 0, sluice.hooks.lua.workers",
        "SLUICE_DROP_RETENTION, -P1D, SLUICE_DROP_RETENTION"
    })
    void settingOutOfRange(String name, String value, String mention) {
        assertRefusal(server.env(name, value)).contains(mention);
    }

    @Test
    void anUnknownNameOnlyWarnsHoweverItIsWritten() throws IOException {
        server.file(".env", "export SLUICE_MISSPELT=1\nSLUICE_MISTYPED=\"1\"\n").start();

        assertThat(server.output()).contains("SLUICE_MISSPELT is not a setting", "SLUICE_MISTYPED is not a setting");
    }

    @Test
    void databaseUserWithoutADatabase() {
        assertRefusal(server.env("QUARKUS_DATASOURCE_USERNAME", "sluice")).contains("Set " + URL);
    }

    @Test
    void shortAdministratorsToken() {
        assertRefusal(server.env("SLUICE_AUTH_ENABLED", "true").env("SLUICE_AUTH_ADMIN_TOKEN", "s3cret"))
                .contains("SLUICE_AUTH_ADMIN_TOKEN must hold")
                .doesNotContain("Listening", "\tat ");
    }

    @Test
    void badSettingThatOnlyQuarkusReadsStopsTheEmbeddedDatabaseAgain() {
        assertRefusal(server.env("QUARKUS_DATASOURCE_JDBC_MAX_SIZE", "many"))
                .contains("QUARKUS_DATASOURCE_JDBC_MAX_SIZE", "cannot be \"many\"");

        assertThat(server.dataDir().resolve("postgres/data/PG_VERSION")).exists();
        assertThat(server.dataDir().resolve("postgres/data/postmaster.pid")).doesNotExist();
    }

    static AbstractStringAssert<?> assertRefusal(ServerProcess server) {
        assertThat(server.runToExit()).as(server::output).isEqualTo(1);
        return assertThat(server.output())
                .startsWith("Sluice cannot run. ")
                .hasLineCount(1)
                .doesNotContain("Exception", "SRCFG", "s3cret");
    }
}
