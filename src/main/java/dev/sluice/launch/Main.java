package dev.sluice.launch;

import dev.sluice.postgres.embedded.EmbeddedDatabase;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.configuration.ConfigUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.config.Config;

/** Starts the embedded database if one is needed, then the server, and stops them in the opposite order. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String... args) throws IOException {
        Config config = ConfigUtils.emptyConfigBuilder().build();
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        if (config.getOptionalValue("quarkus.datasource.jdbc.url", String.class).isEmpty()) {
            EmbeddedDatabase database =
                    EmbeddedDatabase.start(Path.of(config.getValue("sluice.data-dir", String.class), "postgres"));
            System.setProperty("quarkus.datasource.jdbc.url", database.jdbcUrl());
            System.setProperty("quarkus.datasource.username", EmbeddedDatabase.USERNAME);
            System.setProperty("quarkus.datasource.password", database.password());
            System.setProperty("sluice.embedded", "true");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                exitCode.join();
                try {
                    database.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }));
        }
        try {
            Quarkus.run(
                    null,
                    (code, failure) -> {
                        if (failure != null) {
                            failure.printStackTrace();
                        }
                        exitCode.complete(code);
                    },
                    args);
        } finally {
            exitCode.complete(1);
        }
        System.exit(exitCode.join());
    }
}
