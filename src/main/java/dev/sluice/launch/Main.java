package dev.sluice.launch;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.sluice.postgres.DatabaseProblems;
import dev.sluice.postgres.embedded.EmbeddedDatabase;
import dev.sluice.postgres.embedded.EmbeddedDatabaseException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Checks what can be checked early, starts the embedded database if one is needed, then the server; stops in reverse. */
@QuarkusMain
public final class Main {
    private static final String USAGE = """
            Sluice takes no arguments. Settings are environment variables or system properties, for example:
              QUARKUS_HTTP_PORT=8081 SLUICE_DATA_DIR=/srv/sluice java -jar quarkus-run.jar
            docs/configuration.md lists them all.""";

    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    Main() {}

    public static void main(String... args) {
        // On a signal the JVM halts as soon as its hooks end, which would cut the orderly stop below short.
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> exitCode.completeOnTimeout(FAILED, 1, MINUTES).join(), "await-stop"));
        try {
            exitCode.complete(args.length == 0 ? run(LaunchSettings.load()) : usage(List.of(args)));
        } catch (IOException | RuntimeException e) {
            report(e);
        } finally {
            exitCode.complete(FAILED);
        }
        System.exit(exitCode.join());
    }

    private static int usage(List<String> args) {
        boolean asked = args.contains("--help") || args.contains("-h");
        (asked ? System.out : System.err).println(USAGE);
        return asked ? 0 : MISUSED;
    }

    private static int run(LaunchSettings settings) throws IOException {
        settings.listenAddress().ifPresent(ListenAddress::requireFree);
        Optional<String> jdbcUrl = settings.jdbcUrl();
        if (jdbcUrl.isPresent()) {
            DatabaseProblems.connectingTo(jdbcUrl.get(), settings.username(), settings.password())
                    .ifPresent(problem -> {
                        throw new ConfigurationException(problem);
                    });
            return serve();
        }
        try (EmbeddedDatabase database = startDatabase(settings)) {
            LaunchSettings.use(database);
            return serve();
        }
    }

    private static EmbeddedDatabase startDatabase(LaunchSettings settings) throws EmbeddedDatabaseException {
        if (settings.username().isPresent() || settings.password().isPresent()) {
            // Most likely a misspelt URL setting. Carrying on would keep commits where nobody expects them.
            throw new ConfigurationException("A database user or password is set, but no database."
                    + " Set QUARKUS_DATASOURCE_JDBC_URL, or unset the two to use the embedded database.");
        }
        return EmbeddedDatabase.start(settings.dataDir().resolve("postgres"));
    }

    private static int serve() {
        // Hibernate logs before the log settings apply, and a start that fails on a setting would print all of it.
        Logger.getLogger("org.hibernate").setLevel(Level.WARNING);
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Quarkus.run(Server.class, (code, failure) -> {
            if (failure != null) {
                report(failure);
            }
            exitCode.complete(code);
        });
        return exitCode.getNow(FAILED);
    }

    /** A stack trace is for a fault in Sluice, never for something that the operator can put right. */
    private static void report(Throwable failure) {
        Optional<String> explanation = Failures.explain(failure);
        System.err.println("Sluice cannot run. " + explanation.orElse("The cause is unexpected:"));
        if (explanation.isEmpty()) {
            failure.printStackTrace(System.err);
        }
    }
}
