package dev.sluice.testing;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.nio.file.Path;
import java.util.Map;

/** The export roots of every Quarkus test's server. */
@QuarkusTestResource(TestExportRoots.class)
public final class TestExportRoots implements QuarkusTestResourceLifecycleManager {
    public static final Path ON_DISK = Path.of("target", "exports").toAbsolutePath();
    public static final String ON_S3 = "s3://" + Minio.BUCKET + "/exports";

    /** A folder below the root on disk that no other test names. */
    public static Path newFolder() {
        return ON_DISK.resolve(Api.uniqueName("export"));
    }

    @Override
    public Map<String, String> start() {
        return Map.of("sluice.exports.roots", ON_DISK + "," + ON_S3);
    }

    @Override
    public void stop() {}
}
