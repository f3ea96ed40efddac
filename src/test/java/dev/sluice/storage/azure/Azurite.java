package dev.sluice.storage.azure;

import com.azure.storage.blob.BlobContainerClient;
import dev.sluice.model.Location;
import dev.sluice.storage.Emulator;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.TestSettings;
import dev.sluice.testing.Receiver;
import java.io.IOException;
import java.net.URL;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Microsoft's emulator of the Blob service, with one container. It has no hierarchical namespace, and no SAS for directories. */
public final class Azurite implements AutoCloseable {
    public static final String URL = "abfss://lake@devstoreaccount1.dfs.core.windows.net";

    private final Emulator emulator;
    private final Receiver entra;

    public Azurite(LoopbackTls tls) throws IOException {
        emulator = Emulator.start(
                "azurite-blob",
                port -> List.of(
                        "--blobHost=127.0.0.1",
                        "--blobPort=" + port,
                        "--cert=" + tls.file(),
                        "--pwd=" + LoopbackTls.PASSWORD,
                        "--oauth=basic",
                        "--inMemoryPersistence",
                        "--skipApiVersionCheck",
                        "--disableTelemetry",
                        "--silent"));
        entra = new Receiver(tls.context());
        entra.answer(Entra::grant);
        container().create();
    }

    /** Of a store named {@code azure}. */
    public Map<String, String> settings() {
        return Entra.settings(URL, endpoint(), entra);
    }

    public String endpoint() {
        return "https://127.0.0.1:" + emulator.port() + "/devstoreaccount1";
    }

    public StoreKind kind() {
        return kind(settings());
    }

    static StoreKind kind(Map<String, String> settings) {
        return Entra.kind(settings, TestSettings.UNCOVERED, Clock.systemUTC());
    }

    BlobContainerClient container() {
        return ((BlobStore) kind().open(Location.parseRoot(URL))).container();
    }

    @Override
    public void close() {
        entra.close();
        emulator.close();
    }
}
