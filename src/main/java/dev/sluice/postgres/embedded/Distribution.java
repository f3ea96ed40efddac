package dev.sluice.postgres.embedded;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL build for this platform, which is one archive on the class path. */
final class Distribution {
    private Distribution() {}

    /** Unpacks it below {@code parent}, unless this very build is there already. */
    static Programs install(Path parent) throws IOException {
        URL archive = archive();
        Path home = parent.resolve("programs-" + checksum(archive));
        if (!Files.isDirectory(home)) {
            Folders.createAtomically(home, draft -> unpack(archive, draft));
        }
        return new Programs(home);
    }

    private static URL archive() throws EmbeddedDatabaseException {
        String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String arch = System.getProperty("os.arch");
        String name = "postgres-%s-%s.txz"
                .formatted(
                        os.startsWith("mac") ? "darwin" : os,
                        switch (arch) {
                            case "amd64" -> "x86_64";
                            case "aarch64" -> "arm_64";
                            default -> arch;
                        });
        URL archive = Thread.currentThread().getContextClassLoader().getResource(name);
        if (archive == null) {
            throw new EmbeddedDatabaseException(
                    "This build has no embedded PostgreSQL for %s on %s. Set QUARKUS_DATASOURCE_JDBC_URL to a database."
                            .formatted(os, arch));
        }
        return archive;
    }

    private static String checksum(URL archive) throws IOException {
        try (CheckedInputStream bytes = new CheckedInputStream(archive.openStream(), new CRC32())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return Long.toHexString(bytes.getChecksum().getValue());
        }
    }

    private static void unpack(URL archive, Path folder) throws IOException {
        try (InputStream bytes = new BufferedInputStream(archive.openStream());
                TarArchiveInputStream tar = new TarArchiveInputStream(new XZInputStream(bytes))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isDirectory()) {
                    continue;
                }
                Path file = entry.resolveIn(folder);
                Files.createDirectories(file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else {
                    Files.copy(tar, file);
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
                    Folders.flush(file);
                }
            }
        }
    }
}
