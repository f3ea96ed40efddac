package dev.sluice.launch;

import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @Test
    @Tag("full")
    void theFirstRunThatStartsLeavesAnArchiveForTheNext(@TempDir Path folder) throws IOException {
        Path home = ServerProcess.copyOfThePackage(folder.resolve("package"));
        Path loaded = folder.resolve("classes.log");
        try (ServerProcess server = new ServerProcess().application(home).throughScript()) {
            assertThat(server.env("QUARKUS_DATASOURCE_USERNAME", "no-database").runToExit())
                    .isOne();

            server.env("QUARKUS_DATASOURCE_USERNAME", "").start();
            assertThat(archives(home)).as("what the refused start left").isEmpty();
            server.stop();
            assertThat(server.output()).contains("stopped").doesNotContainIgnoringCase("warn");

            server.env("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=" + loaded).start();
            assertThat(archives(home)).singleElement().asString().endsWith(".jsa");
            assertThat(loaded).content().contains("dev.sluice.launch.Main source: shared objects file");

            // These find their resources on the class path, which the launcher lays out itself.
            ManagedTable table = Api.at(server.url()).newSchema().managedTable("orders");
            table.commit();
            assertThat(TestHooks.of(table.schema()).evaluate(table, "print(1 + 1)"))
                    .isEqualTo("2");
            when().get(server.url() + "/q/swagger-ui").then().statusCode(200);
        }
    }

    /** Java 17 archives no class from such a path, but the server must run. */
    @Test
    void itFindsAPackageWhosePathHasASpace(@TempDir Path folder) throws IOException {
        Path home = ServerProcess.copyOfThePackage(folder.resolve("my programs"));
        try (ServerProcess server = new ServerProcess().application(home).throughScript()) {
            assertThat(server.env("QUARKUS_HTTP_PORT", "none").runToExit()).isOne();
            assertThat(server.output()).contains("Sluice cannot run", "A port is a number");
        }
    }

    private static List<Path> archives(Path home) throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("cache"))) {
            return files.toList();
        }
    }
}
