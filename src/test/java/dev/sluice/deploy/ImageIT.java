package dev.sluice.deploy;

import static dev.sluice.testing.Authenticated.ADMIN_TOKEN;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.Minio;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds deploy/Dockerfile with buildah and runs the result in a chroot, as there may be no container engine. The package takes
 * the place of the Maven stage, and .ci/base-image makes a stand-in for the base image.
 */
@Tag("full")
class ImageIT {
    private static final String IMAGES = System.getenv("IT_IMAGES");
    private static final String IMAGE = "sluice-under-test";

    @Test
    void itServesACommitWithALuaHookAsItsUser(@TempDir Path folder) throws IOException {
        assumeTrue(
                IMAGES != null,
                "Run .ci/base-image as root and set IT_IMAGES to its storage, or run .ci/run --full, which does.");
        Minio minio = Minio.shared();
        build(folder);
        String container = buildah("from", "--pull-never", IMAGE).ok().strip();
        int port = ServerProcess.freePort();
        Path log = folder.resolve("server.log");
        try (TestDatabase database = TestDatabase.start()) {
            Process running = run(container, log, settings(port, database, minio));
            try {
                Api api = Api.at("http://127.0.0.1:" + port).as(ADMIN_TOKEN);
                await().atMost(Duration.ofMinutes(2))
                        .ignoreExceptions()
                        .until(() -> !running.isAlive()
                                || api.classic().get("/catalogs").statusCode() == 200);
                assertThat(running.isAlive()).as(Files.readString(log)).isTrue();

                commitThroughAHook(api);

                ProcessHandle server = running.descendants()
                        .filter(process -> commandOf(process).contains("launch.Main"))
                        .findFirst()
                        .orElseThrow();
                assertThat(Files.readString(Path.of("/proc/" + server.pid() + "/status")))
                        .containsPattern("Uid:(\\s+10001){4}");
                assertThat(Files.readString(Path.of("/proc/" + server.pid() + "/maps")))
                        .containsPattern("/opt/sluice/cache/\\d+\\.jsa");
            } finally {
                running.descendants().forEach(ProcessHandle::destroyForcibly);
                running.destroyForcibly().onExit().join();
            }
        } finally {
            buildah("rm", container).ok();
            buildah("rmi", IMAGE).ok();
        }
    }

    private static void commitThroughAHook(Api api) {
        TestSchema schema = api.newSchema();
        TestHooks hooks = TestHooks.of(schema);
        try (S3Table table = new S3Table(schema, "orders")) {
            hooks.save("check", TestHooks.lua("{pre-commit: {}}", "require('hook').fail('Lua says ' .. _VERSION)"));
            S3Table.Staged commit = table.stage(1);
            assertThat(table.propose(commit).asString()).contains("Lua says Lua 5.4");

            hooks.save("check", TestHooks.lua("{pre-commit: {}}", "print('fine')"));
            ok(table.propose(commit));
            table.awaitPublished();
            assertThat(table.published(1)).isEqualTo(commit.content());
        }
    }

    private static void build(Path folder) throws IOException {
        // The build runs PostgreSQL and a server, which in a chroot use this machine's ports.
        for (int port : List.of(5432, 8080)) {
            assertThatCode(() -> new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close())
                    .as("port %d is free", port)
                    .doesNotThrowAnyException();
        }
        Path stage = folder.resolve("stage");
        ServerProcess.copyOfThePackage(
                Files.createDirectories(stage.resolve("build/target")).resolve("quarkus-app"));
        buildah(
                        "build",
                        "--isolation=chroot",
                        "--pull-never",
                        "--build-context=build=" + stage,
                        "--file=deploy/Dockerfile",
                        "--tag=" + IMAGE,
                        ".")
                .ok();
    }

    private static Map<String, String> settings(int port, TestDatabase database, Minio minio) {
        Map<String, String> settings = minio.settings();
        settings.put("quarkus.http.host", "127.0.0.1");
        settings.put("quarkus.http.port", Integer.toString(port));
        settings.put("quarkus.datasource.jdbc.url", database.jdbcUrl());
        settings.put("quarkus.datasource.username", database.username());
        settings.put("quarkus.datasource.password", database.password());
        settings.put("sluice.storage-root", minio.newFolder());
        settings.put("sluice.auth.enabled", "true");
        settings.put("sluice.auth.admin-token", ADMIN_TOKEN);
        settings.put("aws.ec2-metadata-disabled", "true");
        return settings;
    }

    /** buildah takes the user and the environment from the image, but not the entry point. */
    private static Process run(String container, Path log, Map<String, String> settings) throws IOException {
        List<String> arguments = withStorage("run", "--isolation=chroot");
        settings.forEach((name, value) -> arguments.add("--env=" + ServerProcess.variableOf(name) + "=" + value));
        arguments.addAll(List.of(container, "--"));
        Json.parse(buildah("inspect", container).ok())
                .at("/OCIv1/config/Entrypoint")
                .forEach(word -> arguments.add(word.asText()));
        return Tool.named("buildah")
                .command(arguments)
                .redirectOutput(log.toFile())
                .start();
    }

    private static String commandOf(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
        } catch (IOException ended) {
            return "";
        }
    }

    private static Tool.Result buildah(String... arguments) {
        return Tool.named("buildah").run(withStorage(arguments));
    }

    private static List<String> withStorage(String... arguments) {
        List<String> all = new ArrayList<>(
                List.of("--root=" + IMAGES + "/root", "--runroot=" + IMAGES + "/run", "--storage-driver=vfs"));
        all.addAll(List.of(arguments));
        return all;
    }
}
