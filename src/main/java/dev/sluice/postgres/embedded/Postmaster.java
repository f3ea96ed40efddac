package dev.sluice.postgres.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/** Starts and stops the server process of one data directory. The caller holds that directory's lock. */
final class Postmaster {
    static final String HOST = "127.0.0.1";

    /** Long enough for crash recovery. A start that fails is reported at once. */
    private static final String WAIT_SECONDS = "600";

    private final Programs programs;
    private final Path data;
    private final Path pidFile;

    Postmaster(Programs programs, Path data) {
        this.programs = programs;
        this.data = data;
        this.pidFile = data.resolve("postmaster.pid");
    }

    /**
     * Returns the port. pg_ctl gives the server a session of its own, so Ctrl-C reaches only Sluice, which then stops
     * the database last.
     */
    int start(boolean fsync) throws IOException {
        stop(); // A Sluice that was killed leaves its server running.
        Path log = data.resolveSibling("postgres.log");
        if (Files.exists(log)) {
            Files.move(log, data.resolveSibling("postgres.previous.log"), StandardCopyOption.REPLACE_EXISTING);
        }
        int port = freePort();
        // On the command line, where no configuration file overrides them.
        String options = "-h %s -p %s -k '' -c synchronous_commit=on -c fsync=%s".formatted(HOST, port, fsync);
        try {
            control("start", "--log=" + log, "--options=" + options);
        } catch (EmbeddedDatabaseException e) {
            throw Files.exists(log) ? startFailure(log) : e;
        }
        return port;
    }

    /** Stops the server if it runs, and never another process that the pid file happens to name. */
    void stop() throws IOException {
        if (!Files.exists(pidFile)) {
            return;
        }
        if (recordedProcess().filter(this::servesThisDirectory).isPresent()) {
            control("stop", "--mode=fast", "--silent");
        } else {
            // After a reboot, or in a copy of the folder, the id may be in use, and PostgreSQL would refuse to start.
            Files.deleteIfExists(pidFile);
        }
    }

    private void control(String action, String first, String second) throws IOException {
        programs.run("pg_ctl", action, "--pgdata=" + data, "--wait", "--timeout=" + WAIT_SECONDS, first, second);
    }

    private Optional<ProcessHandle> recordedProcess() throws IOException {
        return Files.readAllLines(pidFile, ISO_8859_1).stream()
                .limit(1)
                .filter(line -> line.matches("[0-9]{1,9}"))
                .findFirst()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    private boolean servesThisDirectory(ProcessHandle process) {
        ProcessHandle.Info info = process.info();
        if (info.command().filter(command -> command.contains("/bin/postgres")).isEmpty()) {
            return false;
        }
        try {
            // The working directory stays true when the folder is renamed, but only Linux shows it.
            return Files.isSameFile(Path.of("/proc", Long.toString(process.pid()), "cwd"), data);
        } catch (IOException e) {
            return info.arguments().map(List::of).orElse(List.of()).contains(data.toString());
        }
    }

    private static EmbeddedDatabaseException startFailure(Path log) throws IOException {
        String reason = Files.readAllLines(log, ISO_8859_1).stream()
                .filter(line -> line.contains("FATAL:") || line.contains("PANIC:"))
                .map(line -> line.replaceFirst(".*?(FATAL|PANIC): +", ": "))
                .findFirst()
                .orElse("");
        return new EmbeddedDatabaseException("The embedded PostgreSQL did not start%s. See %s.".formatted(reason, log));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
