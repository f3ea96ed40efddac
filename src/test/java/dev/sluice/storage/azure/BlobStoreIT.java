package dev.sluice.storage.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.ListBlobsOptions;
import dev.sluice.model.Location;
import dev.sluice.storage.CloudStoreContract;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import dev.sluice.testing.Api;
import dev.sluice.testing.ServerProcess;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class BlobStoreIT extends CloudStoreContract {
    @AutoClose
    private static LoopbackTls tls;

    @AutoClose
    private static Azurite azurite;

    private static StoreKind kind;

    @BeforeAll
    static void start() throws Exception {
        tls = new LoopbackTls();
        azurite = new Azurite(tls);
        kind = azurite.kind();
    }

    @Override
    protected ObjectStore emptyStore() {
        return kind.open(Location.parse(Azurite.URL + "/" + Api.uniqueName("folder")));
    }

    @Override
    protected ObjectStore inMissingBucket() {
        String url = Azurite.URL.replace("lake@", "never-created@");
        return open("url", url, Location.parse(url + "/tables"));
    }

    @Override
    protected ObjectStore whileDown(Location folder) {
        return open("endpoint", "https://127.0.0.1:" + ServerProcess.freePort() + "/devstoreaccount1", folder);
    }

    /** Azurite has no directories, so they are made as a hierarchical namespace shows them. */
    @Test
    void directoriesAreNoFilesButGoWithTheirFolder() {
        BlobContainerClient container = azurite.container();
        for (String directory : List.of("t1", "t1/deep")) {
            BlobClient blob = container.getBlobClient(root.child(directory).key());
            blob.upload(BinaryData.fromString(""));
            blob.setMetadata(Map.of("hdi_isfolder", "true"));
        }
        store.put(root.child("t1/deep/file"), Content.of("x"));
        container.getBlobClient(root.child("t1/deep/file").key()).setMetadata(Map.of("hdi_isfolder", "false"));

        assertThat(store.stat(root.child("t1"))).isEmpty();
        assertThat(store.list(root.child("t1"), "")).isEmpty();
        assertThat(store.walk(root).map(ObjectStore.Entry::location)).containsExactly(root.child("t1/deep/file"));

        store.deleteFolder(root.child("t1"));
        assertThat(container.listBlobs(new ListBlobsOptions().setPrefix(root.key()), null))
                .isEmpty();
    }

    private ObjectStore open(String setting, String value, Location folder) {
        Map<String, String> settings = azurite.settings();
        settings.put("sluice.stores.azure." + setting, value);
        return Azurite.kind(settings).open(folder);
    }
}
