package dev.sluice.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The server under test.
 *
 * @param owner the token that sets catalogs up
 * @param user the token that is measured
 * @param grantee the user's name, if it must be granted what it needs
 */
record Subject(
        URI url,
        String owner,
        String user,
        Optional<String> grantee,
        Optional<ProcessHandle> process,
        Optional<ProcessHandle> postmaster) {
    static final String CLASSIC = "/api/2.1/unity-catalog";
    static final String DELTA = CLASSIC + "/delta/v1";
    static final String SLUICE = "/api/sluice/v1";

    Wire asOwner() throws IOException {
        return new Wire(url, owner);
    }

    Wire asUser() throws IOException {
        return new Wire(url, user);
    }

    /** Only Linux tells. */
    Optional<Long> residentMegabytes() throws IOException {
        Optional<Path> status = process.map(server -> Path.of("/proc", Long.toString(server.pid()), "status"))
                .filter(Files::exists);
        if (status.isEmpty()) {
            return Optional.empty();
        }
        return Files.readAllLines(status.get()).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findAny();
    }
}
