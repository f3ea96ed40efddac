package dev.sluice.spark.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A PostgreSQL 17 on loopback that a test can copy, crash and promote. It comes from {@code $IT_POSTGRES/17}. */
public final class Postgres implements AutoCloseable {
    public static final String USER = "sluice";

    private static final Path PROGRAMS =
            Path.of(System.getenv().getOrDefault("IT_POSTGRES", "/usr/lib/postgresql"), "17", "bin");

    private final Path folder;
    private final Path data;
    private final int port = Server.freePort();

    /** It has a port from now on, and runs after one of the {@code start} methods. */
    public Postgres() throws IOException {
        assumeTrue(
                Files.isExecutable(PROGRAMS.resolve("initdb")),
                "PostgreSQL 17 is not in " + PROGRAMS + ". Install it there, set IT_POSTGRES, or run .ci/run.");
        folder = Files.createTempDirectory("sluice-postgres-");
        data = folder.resolve("data");
    }

    public void startEmpty() throws IOException {
        run("initdb", "--username=" + USER, "--encoding=UTF8", "--no-sync");
        start();
    }

    /** The standby is asynchronous. */
    public void startAsStandbyOf(Postgres primary) throws IOException {
        primary.run("pg_basebackup", "--pgdata=" + data, "--write-recovery-conf", "--checkpoint=fast", "--no-sync");
        start();
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public String sql(String statement) throws IOException {
        return run("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--command=" + statement);
    }

    public void crash() throws IOException {
        run("pg_ctl", "stop", "--mode=immediate");
    }

    /** Runs one of PostgreSQL's programs on this server, and returns its output. */
    public String run(String program, String... arguments) throws IOException {
        // PostgreSQL refuses user 0, and in a user namespace of its own it has another id.
        List<String> command = new ArrayList<>(new UnixSystem().getUid() == 0 ? List.of("unshare", "-U") : List.of());
        command.add(PROGRAMS.resolve(program).toString());
        command.addAll(List.of(arguments));
        var launch = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        var environment = launch.environment();
        environment.keySet().removeIf(name -> name.startsWith("PG"));
        environment.put("LC_ALL", "C");
        environment.put("PGDATA", data.toString());
        environment.put("PGHOST", "127.0.0.1");
        environment.put("PGPORT", Integer.toString(port));
        environment.put("PGUSER", USER);
        environment.put("PGDATABASE", "postgres");
        Process process = launch.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.onExit().join().exitValue())
                .as("%s: %s", program, output)
                .isZero();
        return output;
    }

    private void start() throws IOException {
        run("pg_ctl", "start", "--log=log", "--options=-h 127.0.0.1 -k '' -c fsync=off");
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            crash();
        }
        FileUtils.deleteQuietly(folder.toFile());
    }
}
