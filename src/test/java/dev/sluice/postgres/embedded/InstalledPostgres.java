package dev.sluice.postgres.embedded;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A whole installation of one PostgreSQL release, in {@code $IT_POSTGRES/<major version>}. Without it a test is skipped. */
public final class InstalledPostgres {
    /** A server that lets {@link EmbeddedDatabase#USERNAME} in from loopback with any password. */
    public static final class Server implements AutoCloseable {
        private final Postmaster postmaster;
        private final int port;

        private Server(Postmaster postmaster) throws IOException {
            this.postmaster = postmaster;
            port = postmaster.start(false);
        }

        public String jdbcUrl() {
            return "jdbc:postgresql://127.0.0.1:%d/postgres?user=%s".formatted(port, EmbeddedDatabase.USERNAME);
        }

        @Override
        public void close() throws IOException {
            postmaster.stop();
        }
    }

    private final Programs programs;

    public InstalledPostgres(int majorVersion) {
        Path releases = Path.of(System.getenv().getOrDefault("IT_POSTGRES", "/usr/lib/postgresql"));
        Path home = releases.resolve(Integer.toString(majorVersion)).toAbsolutePath();
        assumeTrue(
                Files.isExecutable(home.resolve("bin/initdb")),
                "PostgreSQL %d is not in %s. Install it there, set IT_POSTGRES to a folder that has it, or run .ci/run."
                        .formatted(majorVersion, home));
        programs = new Programs(home);
    }

    public void run(String program, String... arguments) throws IOException {
        programs.run(program, arguments);
    }

    /** Starts an empty database in that folder. */
    public Server start(Path folder) throws IOException {
        Path data = folder.resolve("data");
        run("initdb", "--pgdata=" + data, "--username=" + EmbeddedDatabase.USERNAME, "--encoding=UTF8", "--no-sync");
        return new Server(new Postmaster(programs, data));
    }
}
