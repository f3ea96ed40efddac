package dev.sluice.testing;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.util.Map;

/** Two more stores that every Quarkus test's server has, besides {@link Minio#BUCKET}. */
@QuarkusTestResource(MinioStores.class)
public final class MinioStores implements QuarkusTestResourceLifecycleManager {
    /** A bucket whose store has no role, so that only external locations reach it. */
    public static final String ROLELESS = "vault";

    /** A bucket whose store is down, except while a test holds {@link #relay} open. */
    public static final String RELAYED = "relayed";

    private static final String PORT_PROPERTY = "test.relay.port";

    public static Relay relay() throws IOException {
        int minio = Minio.shared().port();
        return new Relay(Integer.getInteger(PORT_PROPERTY), minio);
    }

    @Override
    public Map<String, String> start() {
        if (!Minio.isInstalled()) {
            return Map.of();
        }
        Minio minio = Minio.shared();
        minio.createBucketIfAbsent(ROLELESS);
        minio.createBucketIfAbsent(RELAYED);
        int relayPort = ServerProcess.freePort();
        System.setProperty(PORT_PROPERTY, Integer.toString(relayPort));
        Map<String, String> settings = minio.settings(ROLELESS, "s3://" + ROLELESS);
        settings.putAll(new Minio(relayPort).settings(RELAYED, "s3://" + RELAYED));
        settings.put("sluice.stores." + RELAYED + ".role-arn", Minio.ROLE);
        return settings;
    }

    @Override
    public void stop() {}
}
