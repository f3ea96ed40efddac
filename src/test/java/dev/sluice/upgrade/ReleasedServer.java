package dev.sluice.upgrade;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The last release, built from its commit. */
final class ReleasedServer {
    private ReleasedServer() {}

    static Path packageOrSkip() {
        String packaged = System.getenv("IT_RELEASED");
        assumeTrue(
                packaged != null,
                "Set IT_RELEASED to the quarkus-app folder of the last release, or run .ci/run --full.");
        return Path.of(packaged);
    }
}
