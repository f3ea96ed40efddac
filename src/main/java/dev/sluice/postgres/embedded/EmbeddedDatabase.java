package dev.sluice.postgres.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * A PostgreSQL server in one folder, which only its owner can open. It listens on loopback alone and asks for a random
 * password kept in that folder, so other users of the machine are shut out.
 */
public final class EmbeddedDatabase implements Closeable {
    public static final String USERNAME = "sluice";

    private static final String PASSWORD_FILE = "sluice.password";

    /** initdb and pg_ctl hand paths to a shell, inside double quotes. */
    private static final Pattern SHELL_SYNTAX = Pattern.compile("[\"$`\\\\\\p{Cntrl}]");

    private final FileChannel lock;
    private final Postmaster postmaster;
    private final int port;
    private final String password;

    private EmbeddedDatabase(FileChannel lock, Postmaster postmaster, int port, String password) {
        this.lock = lock;
        this.postmaster = postmaster;
        this.port = port;
        this.password = password;
    }

    /** Starts the durable database in {@code folder}, and creates it first if there is none. */
    public static EmbeddedDatabase start(Path folder) throws EmbeddedDatabaseException {
        try {
            return start(folder, folder, true);
        } catch (EmbeddedDatabaseException e) {
            throw e;
        } catch (IOException e) {
            throw EmbeddedDatabaseException.unusable(folder, e);
        }
    }

    /** Starts a database that never waits for the disk, and shares one copy of PostgreSQL with other such databases. */
    public static EmbeddedDatabase startDisposable(Path folder, Path programsFolder) throws IOException {
        return start(folder, programsFolder, false);
    }

    private static EmbeddedDatabase start(Path folder, Path programsFolder, boolean durable) throws IOException {
        Path home = privateFolder(folder);
        // The system releases this lock however the process ends.
        FileChannel lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new EmbeddedDatabaseException(
                        "Another Sluice server is using %s. Stop it, or set SLUICE_DATA_DIR to another folder."
                                .formatted(home));
            }
            Programs programs = Distribution.install(privateFolder(programsFolder));
            Path data = home.resolve("data");
            if (!Files.exists(data)) {
                Folders.createAtomically(data, draft -> initialize(programs, draft, durable));
            }
            String password = Files.readString(data.resolve(PASSWORD_FILE)).strip();
            Postmaster postmaster = new Postmaster(programs, data);
            return new EmbeddedDatabase(lock, postmaster, postmaster.start(durable), password);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static Path privateFolder(Path folder) throws IOException {
        Path real = Files.createDirectories(folder).toRealPath();
        if (SHELL_SYNTAX.matcher(real.toString()).find()) {
            throw new EmbeddedDatabaseException(
                    "PostgreSQL cannot run in %s. Set SLUICE_DATA_DIR to a path without \", $, `, \\ or control characters."
                            .formatted(real));
        }
        return Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx------"));
    }

    private static void initialize(Programs programs, Path data, boolean durable) throws IOException {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        // initdb wants an empty directory, so the password file is put there afterwards.
        Path password = Files.writeString(
                data.resolveSibling(PASSWORD_FILE), HexFormat.of().formatHex(secret));
        Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rw-------"));
        programs.run(
                "initdb",
                "--pgdata=" + data,
                "--username=" + USERNAME,
                "--pwfile=" + password,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                // The built-in locale keeps indexes valid when the system's C library changes.
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8",
                "--data-checksums",
                durable ? "--sync-method=fsync" : "--no-sync");
        Folders.flush(Files.move(password, data.resolve(PASSWORD_FILE)));
        Folders.flush(data);
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://%s:%s/postgres".formatted(Postmaster.HOST, port);
    }

    public String password() {
        return password;
    }

    @Override
    public synchronized void close() throws IOException {
        if (lock.isOpen()) {
            try (lock) {
                postmaster.stop();
            }
        }
    }
}
